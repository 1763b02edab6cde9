#include "audio/speech_chip/chip.h"

#include "base/array.h"
#include "base/maths.h"

#include <string.h>

enum { NOISE_AT_START = 0x1536 };

const LpcFrame chip_initial_indices = {.k = {0, 0, 0, 0, 15, 15, 15, 7, 7, 7}};

bool speech_check_length(double seconds, Error *error) {
    if (seconds > SPEECH_MAX_SECONDS + 1)
        return FAIL(error, "the speech is longer than the limit of %d hours", SPEECH_MAX_SECONDS / 3600);
    return true;
}

bool speech_append(Speech *speech, LpcFrame frame, Error *error) {
    if (frame.energy != ENERGY_STOP && !speech_check_length((double)speech->count / FRAMES_A_SECOND, error))
        return false;
    LpcFrame *added = ARRAY_PUSH(speech->frames, speech->count, error);
    if (!added)
        return false;
    *added = frame;
    return true;
}

bool speech_end(Speech *speech, Error *error) {
    int count = speech->count;
    return (count && speech->frames[count - 1].energy == ENERGY_STOP) ||
           speech_append(speech, (LpcFrame){.energy = ENERGY_STOP}, error);
}

void chip_store(LpcFrame *stored, const LpcFrame *frame) {
    stored->energy = frame->energy;
    if (frame_sounds(frame))
        stored->pitch = frame->pitch;
    memcpy(stored->k, frame->k, (size_t)frame_order(frame));
}

ChipState chip_start(const Chip *chip) {
    if (chip->is_talkie)
        return (ChipState){.noise = 1};
    ChipState state = {.stored = chip_initial_indices, .noise = NOISE_AT_START, .quiet = true, .noisy = true};
    for (int i = 0; i < UNVOICED_ORDER; i++)
        state.live[LIVE_K + i] = chip->k[i][0];
    return state;
}

// The lattice's adders keep 15 bits.
static int wrap(int value) {
    return ((value + 16384) & 32767) - 16384;
}

static int multiply(int k, int value) {
    return k * wrap(value) >> 9;
}

// Twenty clocks of a 13-bit register with taps 12, 3, 2 and 0. That is linear, so each half of the register has a
// table.
static unsigned short noise_low[128], noise_high[64];

static unsigned short clock_noise(unsigned bits) {
    for (int i = 0; i < 20; i++)
        bits = (bits << 1 | ((bits >> 12 ^ bits >> 3 ^ bits >> 2 ^ bits) & 1)) & 0x1fff;
    return (unsigned short)bits;
}

__attribute__((constructor)) static void tabulate_noise(void) {
    for (unsigned i = 0; i < 128; i++) {
        noise_low[i] = clock_noise(i);
        noise_high[i / 2] = clock_noise(i / 2 << 7);
    }
}

int chip_next_noise(unsigned *bits) {
    int sign = *bits & 1 ? -1 : 1;
    *bits = noise_low[*bits & 127] ^ noise_high[*bits >> 7];
    return sign;
}

static int8_t next_sample(const Chip *chip, ChipState *state, int index) {
    const int *k = state->live + LIVE_K;
    int *b = state->memory;
    int noise = NOISE_LEVEL * chip_next_noise(&state->noise);
    int source = state->noisy ? noise : chip->chirp[min_int(state->counter, CHIRP_SAMPLES - 1)];
    int forward = multiply(state->delayed_energy, 64 * source) - multiply(k[ORDER - 1], b[ORDER - 1]), wrapped = 0;
    state->delayed_energy = state->live[LIVE_ENERGY];
    for (int i = ORDER - 2; i >= 0; i--) {
        forward -= multiply(k[i], b[i]);
        b[i + 1] = b[i] + multiply(k[i], forward);
        wrapped |= (forward + 16384) | (b[i + 1] + 16384);
    }
    b[0] = forward;
    int limited = clamp_int(wrap(forward), -2048, 2047);
    if (state->overflow_at < 0 && (limited != forward || (wrapped & ~32767)))
        state->overflow_at = index;
    return (int8_t)(limited >> 4);
}

int chip_play(const Chip *chip, ChipState *state, const LpcFrame *frame, int8_t samples[FRAME_SAMPLES]) {
    LpcFrame *stored = &state->stored;
    chip_store(stored, frame);
    int target[2 + ORDER] = {chip->energy[stored->energy], chip->period[stored->pitch]}, count = 0;
    for (int i = 0; i < ORDER; i++)
        target[LIVE_K + i] = chip->k[i][stored->k[i]];
    bool silent = frame->energy == ENERGY_SILENT, unvoiced = frame_sounds(frame) && !frame->pitch;
    bool frozen = state->noisy != !stored->pitch || (silent ? state->noisy : state->quiet);
    state->overflow_at = -1;
    for (int step = 0; step < (frame->energy == ENERGY_STOP ? GLIDE_STEPS - 1 : GLIDE_STEPS); step++)
        for (int j = 0; j < STEP_SAMPLES; j++) {
            // One parameter moves on each odd sample.
            if (j % 2 && unvoiced && j / 2 >= LIVE_K + UNVOICED_ORDER)
                state->live[j / 2] = 0;
            else if (j % 2 && (!frozen || step == GLIDE_STEPS - 1))
                state->live[j / 2] += (target[j / 2] - state->live[j / 2]) >> chip_glide_shift[step];
            if (step == GLIDE_STEPS - 1 && j == 1)
                state->hold = false;
            samples[count] = next_sample(chip, state, count);
            count++;
            if (step == GLIDE_STEPS - 2 && j == STEP_SAMPLES - 1) {
                state->quiet = silent;
                state->noisy = !stored->pitch;
                state->hold |= frozen;
            }
            if (++state->counter >= state->live[LIVE_PERIOD] || state->hold)
                state->counter = 0;
        }
    return count;
}
