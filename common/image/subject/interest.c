#include "image/subject/interest.h"

#include "image/subject/faces.h"

#include <stdlib.h>

// Each is against detail, in levels.
static const float SKIN_GAIN = 1.2f, SATURATION_GAIN = 1, RARITY_WEIGHT = 0.06f, MOTION_WEIGHT = 1.5f;
static const float MOST_DETAIL = 30, MOTION_NOISE = 3;

// As shares of a side: the reach of a part, and how much less the edges count than the middle.
static const float REACH = 0.13f, EDGE_DISCOUNT = 0.5f;
static const float HELD_BONUS = 0.5f;

static float cell_place(int index) {
    return ((float)index + 0.5f) / GLANCE_SIDE;
}

static float detail_in(const Frame *frame, int column, int row) {
    float sum = 0;
    int count = 0;
    int right = min_int((column + 1) * frame->width / GLANCE_SIDE, frame->width - 2);
    int bottom = min_int((row + 1) * frame->height / GLANCE_SIDE, frame->height - 2);
    for (int y = max_int(row * frame->height / GLANCE_SIDE, 2); y < bottom; y++) {
        for (int x = max_int(column * frame->width / GLANCE_SIDE, 2); x < right; x++, count++) {
            int bend = 4 * frame_pixel(frame, x, y)[1] - frame_pixel(frame, x - 2, y)[1] -
                       frame_pixel(frame, x + 2, y)[1] - frame_pixel(frame, x, y - 2)[1] -
                       frame_pixel(frame, x, y + 2)[1];
            sum += fminf((float)abs(bend) / 4, MOST_DETAIL);
        }
    }
    return count > 0 ? sum / (float)count : 0;
}

// How far a cell's colour lies from those of its row: a sky or a field is no subject, however vivid.
static float rarity_of(const Glance *glance, int column, int row) {
    Color own = glance->cells[row * GLANCE_SIDE + column];
    float sum = 0;
    for (int i = 0; i < GLANCE_SIDE; i++) {
        Color other = glance->cells[row * GLANCE_SIDE + i];
        int red = own.r - other.r, green = own.g - other.g, blue = own.b - other.b;
        sum += (float)(abs(red - green) + abs(green - blue)) + (float)abs(green) / 2;
    }
    return sum / GLANCE_SIDE;
}

void interest_measure(Interest *interest, const Frame *frame, const Glance *now, const Glance *before) {
    // What moves all over is the camera.
    float shake = before ? glance_change(now, before) + MOTION_NOISE : 0;
    for (int i = 0; i < GLANCE_CELLS; i++) {
        int column = i % GLANCE_SIDE, row = i / GLANCE_SIDE;
        Color color = now->cells[i];
        int most = max_int(color.r, max_int(color.g, color.b)), least = min_int(color.r, min_int(color.g, color.b));
        float liveliness = 1 + SKIN_GAIN * faces_skin_likeness(color) + SATURATION_GAIN * (float)(most - least) / 255;
        float motion = before ? fmaxf(glance_cell_change(now, before, i) - shake, 0) : 0;
        interest->cells[i] = detail_in(frame, column, row) * liveliness + RARITY_WEIGHT * rarity_of(now, column, row) +
                             MOTION_WEIGHT * motion;
    }
}

static float nearness(float a, float b) {
    return expf(-(a - b) * (a - b) / (2 * REACH * REACH));
}

// `excess` has a value for each row or column. Returns the place and the spread of the best part.
static float best_place(const float *excess, const float *held, float *spread) {
    float place = 0.5f, best = 0;
    for (int i = 0; i < GLANCE_SIDE; i++) {
        float score = 0, off_centre = 2 * cell_place(i) - 1;
        for (int k = 0; k < GLANCE_SIDE; k++)
            score += excess[k] * nearness(cell_place(i), cell_place(k));
        score *= (1 - EDGE_DISCOUNT * off_centre * off_centre) *
                 (held ? 1 + HELD_BONUS * nearness(cell_place(i), *held) : 1);
        if (score > best) {
            best = score;
            place = cell_place(i);
        }
    }
    float total = 1e-3f, sum = place * total, squares = 0;
    for (int k = 0; k < GLANCE_SIDE; k++) {
        float weight = excess[k] * sqrtf(nearness(place, cell_place(k)));
        total += weight;
        sum += weight * cell_place(k);
        squares += weight * (cell_place(k) - place) * (cell_place(k) - place);
    }
    *spread = sqrtf(squares / total);
    return sum / total;
}

Focus interest_focus(const Interest *interest, const Focus *held) {
    float mean = 0, columns[GLANCE_SIDE] = {0}, rows[GLANCE_SIDE] = {0}, spread;
    for (int i = 0; i < GLANCE_CELLS; i++)
        mean += interest->cells[i] / GLANCE_CELLS;
    for (int i = 0; i < GLANCE_CELLS; i++)
        columns[i % GLANCE_SIDE] += fmaxf(interest->cells[i] - mean - 1, 0);
    float x = best_place(columns, held ? &held->x : NULL, &spread);
    for (int i = 0; i < GLANCE_CELLS; i++)
        rows[i / GLANCE_SIDE] +=
            fmaxf(interest->cells[i] - mean - 1, 0) * sqrtf(nearness(x, cell_place(i % GLANCE_SIDE)));
    float y = best_place(rows, held ? &held->y : NULL, &spread);
    Focus focus = subject_at(x, y).focus;
    focus.size = fminf(3 * spread, 1);
    return focus;
}
