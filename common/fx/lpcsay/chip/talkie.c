#include "fx/lpcsay/chip/talkie.h"

#include <stdlib.h>
#include <string.h>

enum { NOISE_TAPS = 0xB800, WIDE_COEFFICIENTS = 2 };

int talkie_next_noise(unsigned *bits) {
    *bits = *bits >> 1 ^ (*bits & 1 ? NOISE_TAPS : 0);
    return *bits & 1 ? 1 : -1;
}

// K1 and K2 have 32-bit products. The others are in 128ths, and their products keep 16 bits.
static int multiply(int stage, int k, int value) {
    return stage < WIDE_COEFFICIENTS ? k * value >> 9 : (int16_t)(k / 4 * value) >> 7;
}

static bool product_wraps(int stage, int k, int value) {
    return stage >= WIDE_COEFFICIENTS && abs(k / 4 * value) > INT16_MAX;
}

static int next_source(const Chip *chip, ChipState *state) {
    int energy = state->live[LIVE_ENERGY];
    if (!state->live[LIVE_PERIOD])
        return energy * talkie_next_noise(&state->noise);
    state->counter = state->counter + 1 < state->live[LIVE_PERIOD] ? state->counter + 1 : 0;
    return state->counter < CHIRP_SAMPLES ? chip->chirp[state->counter] * energy >> 8 : 0;
}

int talkie_play(const Chip *chip, ChipState *state, const LpcFrame *frame, int8_t samples[FRAME_SAMPLES]) {
    int *k = state->live + LIVE_K;
    int *back = state->memory;
    state->live[LIVE_ENERGY] = chip->energy[frame->energy];
    if (frame_sounds(frame))
        state->live[LIVE_PERIOD] = chip->period[frame->pitch];
    for (int i = 0; i < frame_order(frame); i++)
        k[i] = chip->k[i][frame->k[i]];
    if (frame->energy == ENERGY_STOP)
        memset(k, 0, ORDER * sizeof *k);
    state->overflow_at = -1;
    for (int n = 0; n < FRAME_SAMPLES; n++) {
        int forward = next_source(chip, state);
        bool wraps = false;
        for (int i = ORDER - 1; i >= 0; i--) {
            forward = (int16_t)(forward - multiply(i, k[i], back[i]));
            wraps |= product_wraps(i, k[i], back[i]);
            if (i == ORDER - 1)
                continue;
            wraps |= product_wraps(i, k[i], forward);
            back[i + 1] = (int16_t)(back[i] + multiply(i, k[i], forward));
        }
        back[0] = forward;
        if (state->overflow_at < 0 && (wraps || abs(forward) > TALKIE_SAFE_PEAK))
            state->overflow_at = n;
        samples[n] = (int8_t)(forward >> 2);
    }
    return FRAME_SAMPLES;
}

void talkie_inherit(const LpcFrame *before, LpcFrame *frame) {
    static const LpcFrame nearest_zero = {.k = {23, 9, 8, 6, 7, 6, 6, 3, 3, 3}};
    if (!frame_is_voiced(frame))
        memcpy(frame->k + UNVOICED_ORDER, (before ? before : &nearest_zero)->k + UNVOICED_ORDER,
               ORDER - UNVOICED_ORDER);
}
