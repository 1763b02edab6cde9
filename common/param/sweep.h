// An option's value over an animation. A plain value is a sweep of one key.
//
//     A..B..C            keys spread evenly over the frames
//     A@2..B@2.5         keys at times
//     A..B~bass          keys spread over the range of a signal
//     =0.1 + bass        a formula, held to the option's range
#pragma once
#include "param/signal.h"
#include "param/value.h"

enum { SWEEP_MAX_KEYS = 1000 };

typedef enum { SWEEP_BY_FRAMES, SWEEP_BY_TIME, SWEEP_BY_SIGNAL, SWEEP_BY_FORMULA } SweepKind;

typedef struct {
    int count;
    OptionValue *keys; // a formula has one: its value when every signal is 0
    SweepKind kind;
    unsigned needs;                  // see Need
    bool loops;                      // it ends where it began, as an angle does after whole turns
    double *times;                   // of the keys, by time
    SignalUse follower;              // by a signal
    struct CompiledFormula *formula; // by a formula
    char *text;                      // that the follower points into
} Sweep;

// Call sweep_free whatever the result.
bool sweep_parse(Sweep *sweep, const Option *option, const char *text, Error *error);
void sweep_free(Sweep *sweep);

// Whether it may differ from its first key.
static inline bool sweep_moves(const Sweep *sweep) {
    return sweep->count > 1 || sweep->formula;
}

static inline bool sweep_needs(const Sweep *sweep, Need need) {
    return sweep->needs >> need & 1;
}

// Whether the last frame must be at position 1, and not one frame short of it.
static inline bool sweep_reaches_end(const Sweep *sweep) {
    return sweep_needs(sweep, NEED_COUNT) && !sweep->loops;
}

// Where frame `index` of `count` lies, 0..1.
static inline double sweep_position(int index, int count, bool reaches_end) {
    return count < 2 ? 0 : (double)index / (count - reaches_end);
}

// Writes the value at `point` to the option's field of `values`.
void sweep_apply(const Sweep *sweep, const Option *option, SweepPoint point, void *values);
