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

// Takes over the command, whatever the result. `more` has further arguments, such as -o, and ends with NULL. The chain
// has its stages, and is not open. Without a `project`, no stage has a place.
StudioRun *studio_run_load(StudioCommand *command, const json_t *project, const char *const *more, StudioFault *fault);

// Refuses a chain that gives text.
bool studio_run_open(StudioRun *run, StudioFault *fault);

// It may be NULL.
void studio_run_release(StudioRun *run);
