// Sound at another speed: as a tape would play it, or at its own pitch by overlapping pieces that match (WSOLA).
#pragma once
#include "engine/clip.h"

// A zeroed one is ready.
typedef struct {
    Sound source; // a window of the input's, from source_first on
    int64_t source_first;
    Sound made; // the output from `given` on. With pieces, its last hop still lacks the next piece.
    int64_t given;
    int64_t last_piece; // where in the input it began
    float gain;
    bool has_begun;
} Stretcher;

// Where the input is when a span begins, and how fast it goes; at 0 it is silent.
typedef struct {
    Ticks position;
    double speed;
    bool is_tape;
} StretchPace;

// Appends a span of the output. One that does not follow the last begins afresh.
bool stretcher_read(Stretcher *self, Clip *input, SoundSpan span, StretchPace pace, Sound *sound, Error *error);
void stretcher_free(Stretcher *self);
