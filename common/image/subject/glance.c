#include "image/subject/glance.h"

#include <stdlib.h>

enum { SAMPLES = 6 }; // along a cell's side

// A cut changes the picture by this many levels more than a multiple of what is usual for the shot.
static const float CUT_LEAST = 11, CUT_RATIO = 2.5f;

// A shot's second frame has nothing usual to go by.
static const float UNTRIED_CHANGE = 8;

void glance_take(Glance *glance, const Frame *frame) {
    enum { POINTS = GLANCE_SIDE * SAMPLES, WHOLE = SAMPLES * SAMPLES * 255 };
    int sums[GLANCE_CELLS][3] = {0};
    for (int row = 0; row < POINTS; row++) {
        for (int column = 0; column < POINTS; column++) {
            Color color = frame_get(frame, (2 * column + 1) * frame->width / (2 * POINTS),
                                    (2 * row + 1) * frame->height / (2 * POINTS));
            int *sum = sums[row / SAMPLES * GLANCE_SIDE + column / SAMPLES];
            sum[0] += color.r * color.a;
            sum[1] += color.g * color.a;
            sum[2] += color.b * color.a;
        }
    }
    for (int i = 0; i < GLANCE_CELLS; i++)
        glance->cells[i] =
            (Color){(uint8_t)(sums[i][0] / WHOLE), (uint8_t)(sums[i][1] / WHOLE), (uint8_t)(sums[i][2] / WHOLE), 255};
}

float glance_cell_change(const Glance *a, const Glance *b, int cell) {
    Color p = a->cells[cell], q = b->cells[cell];
    return (float)(abs(p.r - q.r) + abs(p.g - q.g) + abs(p.b - q.b)) / 3;
}

float glance_change(const Glance *a, const Glance *b) {
    float sum = 0;
    for (int i = 0; i < GLANCE_CELLS; i++)
        sum += glance_cell_change(a, b, i);
    return sum / GLANCE_CELLS;
}

// The earth mover's distance between the histograms of each channel.
float glance_tone_change(const Glance *a, const Glance *b) {
    int surplus[3][256] = {0}, moved = 0;
    for (int i = 0; i < GLANCE_CELLS; i++) {
        Color p = a->cells[i], q = b->cells[i];
        const int levels[2][3] = {{p.r, p.g, p.b}, {q.r, q.g, q.b}};
        for (int c = 0; c < 3; c++) {
            surplus[c][levels[0][c]]++;
            surplus[c][levels[1][c]]--;
        }
    }
    for (int c = 0; c < 3; c++) {
        for (int level = 0, carried = 0; level < 256; level++) {
            carried += surplus[c][level];
            moved += abs(carried);
        }
    }
    return (float)moved / (3 * GLANCE_CELLS);
}

bool cut_watch_see(CutWatch *watch, const Glance *glance) {
    float change = glance_change(&watch->last, glance);
    bool is_cut = watch->shot_frames == 0 || change > CUT_LEAST + CUT_RATIO * watch->usual_change;
    if (is_cut)
        watch->usual_change = UNTRIED_CHANGE;
    else
        watch->usual_change += (change - watch->usual_change) * (change > watch->usual_change ? 0.7f : 0.3f);
    watch->shot_frames = is_cut ? 1 : watch->shot_frames + 1;
    watch->last = *glance;
    return is_cut;
}
