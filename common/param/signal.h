// Signals: the values that a frame brings with it. One table serves ~NAME in a sweep, formulas and scripts.
#pragma once
#include "image/frame.h"

// What a chain must supply before a value can be worked out. A set of them has bit 1 << need for each.
typedef enum {
    NEED_TIME,  // which every frame has
    NEED_COUNT, // the number of frames
    NEED_SOUND,
    NEED_BEATS,
    NEED_STRENGTH, // which every frame has
    NEED_SUBJECT,  // of the picture
    NEED_OSC,
    NEED_MIDI,
    NEED_KINDS
} Need;

// Where a frame lies among the sweeps.
typedef struct {
    double position; // 0..1, in the frames
    bool eases;      // slow into and out of each key
    double seconds;
    const FrameInfo *info; // or NULL, which stands for a zeroed one
    uint64_t seed;
} SweepPoint;

typedef enum { SIGNAL_PLAIN, SIGNAL_TAKES_NUMBER, SIGNAL_TAKES_TEXT } SignalArgument;

typedef struct SignalRow SignalRow;

// A signal with its argument.
typedef struct {
    const SignalRow *signal;
    double number;
    const char *text;
} SignalUse;

struct SignalRow {
    const char *name;
    unsigned needs;
    double (*read)(const SignalUse *use, const SweepPoint *point); // `point` has an info
    int which;                                                     // for a `read` that serves several rows
    bool is_unbounded;                                             // the others lie in 0..1
    SignalArgument argument;
    const char *placeholder; // the argument, as help shows it
    const char *wanted;      // the argument, as an error describes it
    double least, most;      // of a number
    bool is_optional;        // the number is then `least`
};

// It ends with a row that has no name.
extern const SignalRow signal_table[];

// NULL if there is none.
const SignalRow *signal_find(const char *name);

double signal_read(const SignalUse *use, SweepPoint point);

// Whether it will do as the argument of a signal that takes text.
bool signal_takes_text(const char *text);

// Lists the signals that can follow a ~, as they are written there.
void signal_list_followers(char *text, size_t size);
