// -d DIR: one output file for each input. All names are planned before anything is written, files run in parallel,
// and a file that fails is reported while the rest go on, unless nothing more can be written.
#pragma once
#include "app/batch/plan.h"

// The inputs are files and folders.
bool batch_run_files(const CommonOptions *options, TextList operands, const BatchWork *work, Error *error);

// The outputs are DIR/name.extension, and `process` gets the name as its input. A '/' in a name becomes '_'.
bool batch_run_names(const CommonOptions *options, TextList names, const char *extension, const BatchWork *work,
                     Error *error);
