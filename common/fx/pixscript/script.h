// A script with the values that --set gave its knobs, and what follows from the two.
#pragma once
#include "fx/pixscript/program.h"
#include "param/sweep.h"

// A knob as an option of one number, so that it takes whatever a sweep does.
typedef struct {
    char name[sizeof "set " + FORMULA_NAME_SIZE];
    Option option;
    Sweep sweep; // has no keys unless it is set
} Knob;

// It points into itself, so it must not be moved.
typedef struct {
    Program any, opaque; // the second is for pictures without alpha
    Knob knobs[FORMULA_MAX_KNOBS];
    unsigned knob_needs; // see Need
    bool reaches_end;    // progress is 1 on the last frame
    double past_seconds; // how far back `past` can reach
} Script;

// Both take a zeroed script, in this order. Call script_free whatever the result.
bool script_compile(Script *script, const char *text, Error *error);
bool script_set_knobs(Script *script, TextList assignments, Error *error);
void script_free(Script *script);

FormulaInputs script_inputs(const Script *script, SweepPoint point);
