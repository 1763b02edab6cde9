// The list of a batch's inputs and outputs.
#pragma once
#include "cli/arguments.h"

#include <sys/stat.h>

typedef enum { BATCH_TAKE, BATCH_PASS_OVER, BATCH_PASS_OVER_VIDEO } BatchVerdict;

// How an output is named after its input.
typedef struct {
    char extension[16]; // in place of the input's; "" keeps the name as it is
    bool is_stand_in;   // for a format that is not written; if the name is taken, the input's extension stays before it
    char stem[NAME_MAX + 1]; // if not "", in place of the input's name; needs an extension
} BatchName;

void batch_name_set(BatchName *name, const char *extension);

typedef struct {
    char *input, *output;
    int index;     // among the items
    int variant;   // see BatchWork
    bool is_named; // its output's name is the variant's own
    dev_t device;  // of the input; both 0 if it is not a file
    ino_t inode;
    int64_t modified; // nanoseconds since 1970
    size_t stem_end;  // for a stand-in: where the input's extension would go in `output`; else 0
} BatchItem;

typedef struct {
    // Looks at a file, and fills a zeroed name. A file that the user named is taken whatever the verdict.
    BatchVerdict (*inspect)(void *context, const char *path, BatchName *name);
    // Optional, for files that have several outputs: as Effect.find_variant.
    bool (*find_variant)(void *context, const char *path, int number, const char **output);
    // Makes one output. The error names the file.
    bool (*process)(void *context, const BatchItem *item, Error *error);
    // Optional. Tries each output before any is written; a failure ends the batch.
    bool (*rehearse)(void *context, const BatchItem *item, Error *error);
    void *context;
    uint64_t key;   // of the options; see stamp.h
    bool backdates; // outputs get the time when their input was taken, so that is not when they were written
} BatchWork;

typedef struct {
    const CommonOptions *options;
    const BatchWork *work;
    BatchItem *items;
    int count;
    int failures;            // inputs that could not be examined, already reported
    int videos;              // that were passed over
    int64_t shared_modified; // the same as an item's, of the newest file that shapes every output
} BatchPlan;

bool batch_plan_add_operand(BatchPlan *plan, const char *path, Error *error);
bool batch_plan_add_name(BatchPlan *plan, const char *name, const char *extension, Error *error);

// Renames the stand-ins whose names are taken.
bool batch_plan_part_stand_ins(BatchPlan *plan, Error *error);

// Fails if two inputs have one output, or an output is an input.
bool batch_plan_check(const BatchPlan *plan, Error *error);
void batch_plan_free(BatchPlan *plan);
