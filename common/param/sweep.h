// An option's value over an animation. A plain value is a sweep of one key.
//
//     A..B..C            keys spread evenly over the frames
//     A@2..B@2.5         keys at times
//     A..B~bass          keys spread over the range of a signal
#pragma once
#include "audio/music.h"
#include "param/value.h"

enum { SWEEP_MAX_KEYS = 1000 };

typedef enum { SWEEP_BY_FRAMES, SWEEP_BY_TIME, SWEEP_BY_MUSIC, SWEEP_BY_SINE, SWEEP_BY_CHANCE } SweepKind;

typedef struct {
    int count;
    OptionValue *keys;
    SweepKind kind;
    double *times;      // of the keys, by time
    MusicSignal signal; // by music
    double hertz;       // by sine or chance
} Sweep;

// Where a frame lies among the sweeps.
typedef struct {
    double position; // 0..1, in the frames
    bool eases;      // slow into and out of each key
    double seconds;
    Music music;
    uint64_t seed;
} SweepPoint;

// Call sweep_free whatever the result.
bool sweep_parse(Sweep *sweep, const Option *option, const char *text, Error *error);
void sweep_free(Sweep *sweep);

static inline bool sweep_moves_by(const Sweep *sweep, SweepKind kind) {
    return sweep->count > 1 && sweep->kind == kind;
}

// Whether it ends where it began.
bool sweep_is_loop(const Sweep *sweep, const Option *option);

// Writes the value at `point` to the option's field of `values`.
void sweep_apply(const Sweep *sweep, const Option *option, SweepPoint point, void *values);
