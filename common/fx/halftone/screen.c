#include "fx/halftone/screen.h"

#include "base/maths.h"
#include "fx/halftone/spot.h"

// The places are Roberts's R2 sequence, which favours no row or column.
SpotFunction spot_measure(Dot dot, const uint32_t *grain) {
    enum { SAMPLES = 32768 };
    const double steps[2] = {0.7548776662466927, 0.5698402909980532};
    const float span = dot == DOT_GRAIN ? (float)NOISE_SIDE / NOISE_GRAIN_SIZE : 1;
    SpotFunction spot = {dot, grain};
    for (int first = 0; first < SAMPLES; first += LANES) {
        float places[2][LANES];
        for (int axis = 0; axis < 2; axis++) {
            EACH_LANE (i) {
                double turns = (first + i) * steps[axis];
                places[axis][i] = span * (float)(turns - (int)turns);
            }
        }
        f32x8 heights = spot_height(dot, grain, f32x8_load(places[0]), f32x8_load(places[1]));
        EACH_LANE (i)
            spot.shares[min_int((int)(heights[i] * HEIGHT_BINS), HEIGHT_BINS - 1)] += 1.0f / SAMPLES;
    }
    return spot;
}

static float cover_at(const SpotFunction *spot, float level, float cell_pixels) {
    float cover = 0;
    for (int bin = 0; bin < HEIGHT_BINS; bin++)
        cover += spot->shares[bin] * clampf((level - ((float)bin + 0.5f) / HEIGHT_BINS) * cell_pixels + 0.5f, 0, 1);
    return cover;
}

void spot_rank(const SpotFunction *spot, double cell_pixels, Ranking *ranking) {
    enum { TRIALS = 128 };
    int top_bin = HEIGHT_BINS - 1;
    while (spot->shares[top_bin] == 0)
        top_bin--;
    float edge = (float)(0.5 / cell_pixels), lowest = -edge, highest = (float)(top_bin + 2) / HEIGHT_BINS + edge;
    float stride = (highest - lowest) / TRIALS, below = 0;
    int step = 1;
    for (int trial = 1; trial <= TRIALS; trial++) {
        float level = lowest + stride * (float)trial, cover = cover_at(spot, level, (float)cell_pixels);
        for (; step < COVER_STEPS && (float)step / COVER_STEPS <= cover; step++)
            ranking->levels[step] = level - stride * (cover - (float)step / COVER_STEPS) / (cover - below);
        below = cover;
    }
    ranking->levels[0] = lowest;
    for (; step <= COVER_STEPS; step++)
        ranking->levels[step] = highest;
}
