// A project is what the page edits: a file, stages, and the options of the whole; see Project in types.js. Here it
// becomes bendkit's command line, which is what the user copies, and also what every preview and export is run from.
#pragma once
#include "app/picture_run.h"
#include "hosts/studio/json.h"
#include "hosts/studio/values.h"
#include "hosts/studio/words.h"

// An error, and where in the project its cause lies.
typedef struct {
    Error error;
    int stage; // its place in the project, or -1
} StudioFault;

// A zeroed one is empty.
typedef struct {
    StudioWords shared;    // the options of the whole, and then the input
    StudioWords pipelines; // one for each -e: a tool, a look, or a look that is spelt out
    int *firsts;           // for each of those, the place in the project of its first stage, or -1
} StudioCommand;

// A run with bendkit's shared options, and nothing set.
PictureRun *studio_blank_run(Error *error);

// `except` names options of the whole to leave out, parted by spaces. Call studio_command_free whatever the result.
bool studio_command_make(StudioCommand *command, const json_t *project, StudioWording wording, const char *except,
                         StudioFault *fault);
void studio_command_free(StudioCommand *command);

// Appends it as a shell reads it.
bool studio_command_write(const StudioCommand *command, Buffer *line, Error *error);

// Whether a stage of the project is on, and so is every look that it is in.
bool studio_stage_is_on(const json_t *stages, int index);

// Appends one stage as -e takes it. `size` is how many stages follow it in a look that is spelt out.
bool studio_stage_write(const json_t *stage, int size, StudioWording wording, Buffer *line, Error *error);
