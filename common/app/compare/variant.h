// A copy of a run with one option changed.
#pragma once
#include "app/image_run.h"

// A choice of whole chains, which is compared as if it were an option.
typedef struct {
    const char *const *names; // NULL-terminated
    // Gives the run its stages, in an array from calloc, with their settings not yet finished.
    bool (*load)(const void *context, ImageRun *run, Settings *shared, const char *name, Error *error);
    const void *context;
} ChainChoice;

// It points into itself, so it must not be moved.
typedef struct {
    ImageRun run;
    Settings settings;
    Command command;
} Variant;

// Finds an option by NAME or, in a chain, TOOL.NAME. *stage is -1 for one of the run's own. NULL if there is none.
const Option *variant_find_option(const ImageRun *run, const char *name, int *stage);

// Fills and opens a zeroed variant. Call variant_close whatever the result.
bool variant_open(Variant *variant, const ImageRun *original, const ChainChoice *chains, const char *name,
                  const char *value, Error *error);
void variant_close(Variant *variant);
