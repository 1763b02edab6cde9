// Where each take's patch or scene comes from: its parents, and the crossing, mutation, settings and emotion that
// follow.
#pragma once
#include "effect/sound_generator.h"
#include "fx/aquasound/params.h"

// Zeroed, it is empty.
typedef struct {
    SoundScene parent, mate; // the parent is empty when each take has its own
    const char *label;       // the parent, for messages
    const char *stem;        // the same for file names, perhaps with an extension
} TakeSource;

// Reads the parents that all takes share. The plan's reads_files has been settled.
bool take_source_load(TakeSource *take_source, const SoundSetup *setup, Error *error);
void take_source_free(TakeSource *take_source);

// Makes the take with this index. `file` is its name, if takes are files.
bool take_source_make(const TakeSource *take_source, const SoundSetup *setup, int index, const char *file,
                      SoundScene *take, Error *error);
