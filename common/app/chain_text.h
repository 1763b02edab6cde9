// Builds a run's stages from a pipeline's text.
#pragma once
#include "app/image_run.h"

enum { CHAIN_MAX_STAGES = 32 };

// Appends a stage for the tool of this name; run->stages comes from calloc. `effects` is NULL-terminated.
Stage *chain_add_stage(ImageRun *run, const ImageEffect *const *effects, const char *tool, Error *error);

// Appends the stages of "tool options | tool options".
bool chain_text_parse(ImageRun *run, const ImageEffect *const *effects, const char *pipeline, Error *error);
