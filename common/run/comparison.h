// --compare: runs the stages once for each value of one option, and puts the results on a labelled sheet.
#pragma once
#include "run/image_run.h"

// A choice of whole chains, which is compared as if it were an option.
typedef struct {
    const char *option;
    const char *const *names; // NULL-terminated
    // Gives the run its stages, in an array from calloc, with their settings not yet finished.
    bool (*load)(ImageRun *run, const char *name, Error *error);
} ChainChoice;

// Makes the outputs of a run whose settings are finished, and which is not opened. `chains` may be NULL.
bool comparison_run(const ImageRun *run, const ChainChoice *chains, Error *error);
