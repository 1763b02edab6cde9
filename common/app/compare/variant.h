// A copy of a run with one option changed.
#pragma once
#include "app/picture_run.h"

// How a program gives a run its chain.
typedef struct {
    // The run has the original's command line. `except` names options that the chain must not take from it.
    bool (*load)(const void *context, PictureRun *run, const char *except, Error *error);
    const void *context;
} ChainLoader;

// Finds an option by NAME or, in a chain, TOOL.NAME. *stage is -1 for one of the command line's. NULL if there is none.
const Option *variant_find_option(const PictureRun *run, const char *name, int *stage);

// An open run, which does not shape its input as the command line says; the original does that once for all.
PictureRun *variant_open(const PictureRun *original, const ChainLoader *loader, const char *name, const char *value,
                         Error *error);
