// -d DIR: one output file for each input. All names are planned before anything is written, files run in parallel,
// and a file that fails is reported while the rest go on.
#pragma once
#include "cli/arguments.h"

typedef struct {
    // Looks at a file. False passes it over if it was found in a folder. Sets *extension to the output's, or leaves it
    // NULL to keep the name as it is.
    bool (*inspect)(void *context, const char *path, const char **extension);
    // Makes one output. `index` counts inputs in order. The error names the file.
    bool (*process)(void *context, int index, const char *input, const char *output, Error *error);
    void *context;
} BatchWork;

// The inputs are the operands: files and folders.
bool batch_run_files(const Arguments *arguments, const BatchWork *work, Error *error);

// The outputs are DIR/name.extension, and `process` gets the name as its input. A '/' in a name becomes '_'.
bool batch_run_names(const Arguments *arguments, const char *const *names, int count, const char *extension,
                     const BatchWork *work, Error *error);

// Work in flight is kept under this many bytes, except that one piece may always run.
#define WORK_BUDGET_BYTES 1.5e9

// A file's work waits here until its memory fits the budget, and gives it back afterwards.
void batch_reserve(double bytes);
void batch_release(double bytes);
