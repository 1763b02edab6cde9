// A project's command line, read as bendkit reads its own.
#pragma once
#include "app/picture_run.h"
#include "hosts/studio/project.h"

typedef struct {
    PictureRun *run;
    StudioCommand command;
    StudioWords arguments;        // that the run points into
    int places[CHAIN_MAX_STAGES]; // of each of the chain's stages in the project, or -1
    int users;
} StudioRun;

// See studio_command_make. `more` has further arguments, such as -o, and ends with NULL. The chain has its stages, and
// is not open.
StudioRun *studio_run_load(const json_t *project, StudioWording wording, const char *except, const char *const *more,
                           StudioFault *fault);

// The same for a chain that the studio wrote itself, and that has no input.
StudioRun *studio_run_load_text(const char *pipeline, const char *const *more, StudioFault *fault);

// Refuses a chain that gives text.
bool studio_run_open(StudioRun *self, StudioFault *fault);

// It may be NULL.
void studio_run_release(StudioRun *self);
