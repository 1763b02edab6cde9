// The list of a batch's inputs and outputs.
#pragma once
#include "cli/arguments.h"

#include <sys/stat.h>

typedef enum { BATCH_TAKE, BATCH_PASS_OVER } BatchVerdict;

// How an output is named after its input.
typedef struct {
    char extension[16]; // in place of the input's; "" keeps the name as it is
} BatchName;

void batch_name_set(BatchName *name, const char *extension);

typedef struct {
    // Looks at a file, and fills a zeroed name. A file that the user named is taken whatever the verdict.
    BatchVerdict (*inspect)(void *context, const char *path, BatchName *name);
    // Makes one output. `index` counts inputs in order. The error names the file.
    bool (*process)(void *context, int index, const char *input, const char *output, Error *error);
    void *context;
} BatchWork;

typedef struct {
    char *input, *output;
    dev_t device; // of the input; both 0 if it is not a file
    ino_t inode;
    struct timespec modified;
} BatchItem;

typedef struct {
    const CommonOptions *options;
    const BatchWork *work;
    BatchItem *items;
    int count;
    int failures; // inputs that could not be examined, already reported
} BatchPlan;

bool batch_plan_add_operand(BatchPlan *plan, const char *path, Error *error);
bool batch_plan_add_name(BatchPlan *plan, const char *name, const char *extension, Error *error);

// Fails if two inputs have one output, or an output is an input.
bool batch_plan_check(const BatchPlan *plan, Error *error);
void batch_plan_free(BatchPlan *plan);
