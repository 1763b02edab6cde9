// What a tool does for its effects: it reads the files that they name, and writes the text that they print.
#pragma once
#include "effect/instance.h"
#include "io/sink.h"
#include "media/assets.h"

enum { SERVICES_MOST_SAVED = 8 };

// Set the first three in a zeroed one.
typedef struct {
    const Command *command;
    const char *output; // NULL for standard output
    AssetReader reader;
    Sink printed;
    bool has_printed;
    Sink saved[SERVICES_MOST_SAVED];
    int saved_count;
    char output_name[PATH_MAX];
} Services;

EffectServices services_for_effects(Services *services);

// Ends what was printed, which is kept if `ok`. Returns whether all is still well.
bool services_close(Services *services, bool ok, Error *error);
