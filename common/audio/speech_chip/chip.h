// The TMS5220 and TMS5100 speech chips: their tables, their frames, and a model that is bit-exact to MAME's.
// The Talkie library (see talkie.h) counts as a third chip.
#pragma once
#include "audio/sound.h"

enum {
    CHIP_RATE = 8000,    // Hz
    FRAME_SAMPLES = 200, // 25 ms
    FRAMES_A_SECOND = CHIP_RATE / FRAME_SAMPLES,
    SPEECH_MAX_SECONDS = 4 * 3600,
    ORDER = 10,
    UNVOICED_ORDER = 4,
    ENERGY_BITS = 4,
    ENERGY_SILENT = 0,
    ENERGY_LOUDEST = 14,
    ENERGY_STOP = 15,
    K_ONE = 512, // reflection coefficients are in 512ths
    CHIRP_SAMPLES = 52,
    NOISE_LEVEL = 64,
    MAX_PERIOD = 161, // samples
    GLIDE_STEPS = 8,
    STEP_SAMPLES = FRAME_SAMPLES / GLIDE_STEPS,
};

enum { CHIP_TMS5220, CHIP_TMS5100, CHIP_TALKIE, CHIP_COUNT };

typedef struct {
    const char *name;
    bool is_talkie;
    int pitch_bits;
    int16_t energy[16], period[64], k[ORDER][32], chirp[CHIRP_SAMPLES];
} Chip;

extern const Chip chip_models[];
extern const char *const chip_names[]; // NULL-terminated
extern const int chip_k_bits[ORDER];
extern const int chip_glide_shift[GLIDE_STEPS]; // each step covers 1 / 2^shift of the way that is left

// What is known of the words at a frame. Marks are no part of a stream. MARK_VOWEL is on every frame of a vowel;
// the others are on first frames.
enum { MARK_PHONEME = 1, MARK_SYLLABLE = 2, MARK_PLOSIVE = 4, MARK_VOWEL = 8 };

// Indices into a chip's tables. Pitch 0 is unvoiced.
typedef struct {
    uint8_t energy, repeat, pitch, k[ORDER], marks;
} LpcFrame;

static inline bool frame_sounds(const LpcFrame *frame) {
    return frame->energy != ENERGY_SILENT && frame->energy != ENERGY_STOP;
}
static inline bool frame_is_voiced(const LpcFrame *frame) {
    return frame_sounds(frame) && frame->pitch;
}

// How many K indices a frame carries.
static inline int frame_order(const LpcFrame *frame) {
    return !frame_sounds(frame) || frame->repeat ? 0 : frame->pitch ? ORDER : UNVOICED_ORDER;
}

// Frames for one chip: one or more utterances, each ended by a stop frame. Release `frames` with free().
typedef struct {
    const Chip *chip;
    LpcFrame *frames;
    int count;
} Speech;

// Both fail past SPEECH_MAX_SECONDS.
bool speech_check_length(double seconds, Error *error);
bool speech_append(Speech *speech, LpcFrame frame, Error *error);

// Appends a stop frame unless the last frame is one.
bool speech_end(Speech *speech, Error *error);

// The indices that the chip holds at the start of an utterance, and how a frame changes them.
extern const LpcFrame chip_initial_indices;
void chip_store(LpcFrame *stored, const LpcFrame *frame);

enum { LIVE_ENERGY, LIVE_PERIOD, LIVE_K, LIVE_VALUES = LIVE_K + ORDER };

typedef struct {
    LpcFrame stored;
    int live[LIVE_VALUES];
    int memory[ORDER], delayed_energy, counter;
    unsigned noise;
    bool quiet, noisy, hold;
    int overflow_at; // the sample of the last frame where the output first clipped or the lattice wrapped, or -1
} ChipState;

ChipState chip_start(const Chip *chip);

// The sign of the chip's noise, 1 or -1. Moves the register on by a sample.
int chip_next_noise(unsigned *bits);

// For the two real chips. Returns the number of samples: 200, or 175 for a stop frame.
int chip_play(const Chip *chip, ChipState *state, const LpcFrame *frame, int8_t samples[FRAME_SAMPLES]);
