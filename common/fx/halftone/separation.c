#include "fx/halftone/separation.h"

#include "base/maths.h"
#include "base/pool.h"

#include <string.h>

typedef struct {
    Separation *separation;
    const InkModel *model;
    float punch;
} SolveJob;

// At full punch: the chroma that is added, the power that lifts the shadows, and the level that becomes bare paper.
static const float PUNCH_CHROMA = 1.1f, PUNCH_LIFT = 0.5f, PUNCH_WHITE = 0.92f;

static void punched_color(const int entry[3], float punch, float linear[3]) {
    float luma = LUMA_OF((float)entry[0], (float)entry[1], (float)entry[2]);
    for (int c = 0; c < 3; c++) {
        float level = ((float)entry[c] + ((float)entry[c] - luma) * PUNCH_CHROMA * punch) / SEPARATION_STEPS;
        level = clampf(level / (float)lerp(1, PUNCH_WHITE, punch), 0, 1);
        linear[c] = color_to_linear((float)lerp(level, smoothstep(powf(level, PUNCH_LIFT)), punch));
    }
}

// It goes from light to dark, and each entry begins from its lighter neighbour, so white takes no ink at all.
static void solve_slice(void *context, int red) {
    const SolveJob *job = context;
    float first_of_row[SEPARATION_ROOM] = {0};
    for (int green = SEPARATION_STEPS; green >= 0; green--) {
        float(*row)[SEPARATION_ROOM] = job->separation->covers[red][green];
        for (int blue = SEPARATION_STEPS; blue >= 0; blue--) {
            float color[3], aim[3];
            punched_color((int[]){red, green, blue}, job->punch, color);
            ink_model_fit(job->model, color, aim);
            memcpy(row[blue], blue == SEPARATION_STEPS ? first_of_row : row[blue + 1], sizeof row[blue]);
            ink_model_solve(job->model, aim, row[blue]);
        }
        memcpy(first_of_row, row[SEPARATION_STEPS], sizeof first_of_row);
    }
}

void separation_solve(Separation *separation, const InkModel *model, double punch) {
    SolveJob job = {separation, model, (float)punch};
    pool_for(SEPARATION_SIDE, solve_slice, &job);
}
