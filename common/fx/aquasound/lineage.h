// Where each take's patch or scene comes from: its parents, and the crossing, mutation, settings and emotion that
// follow.
#pragma once
#include "audio/sound_effect.h"
#include "fx/aquasound/params.h"

// Zeroed, it is empty.
typedef struct {
    Seascape parent, mate; // the parent is empty when each take has its own
    const char *label;     // the parent, for messages
    const char *stem;      // the same for file names, perhaps with an extension
} Lineage;

// Reads the parents that all takes share. The plan's reads_files has been settled.
bool lineage_load(Lineage *lineage, const SoundSetup *setup, Error *error);
void lineage_free(Lineage *lineage);

// Makes the take with this index. `file` is its name, if takes are files.
bool lineage_make(const Lineage *lineage, const SoundSetup *setup, int index, const char *file, Seascape *take,
                  Error *error);
