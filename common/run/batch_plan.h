// The list of a batch's inputs and outputs.
#pragma once
#include "run/batch.h"

#include <sys/stat.h>

typedef struct {
    char *input, *output;
    dev_t device; // of the input; both 0 if it is not a file
    ino_t inode;
    struct timespec modified;
} BatchItem;

typedef struct {
    const CommonOptions *options;
    const BatchWork *work;
    Buffer items;
    int failures; // folders that could not be read, already reported
} BatchPlan;

static inline int batch_plan_count(const BatchPlan *plan) {
    return (int)(plan->items.size / sizeof(BatchItem));
}
static inline BatchItem *batch_plan_items(const BatchPlan *plan) {
    return (BatchItem *)plan->items.data;
}

bool batch_plan_add_operand(BatchPlan *plan, const char *path, Error *error);
bool batch_plan_add_name(BatchPlan *plan, const char *name, const char *extension, Error *error);

// Fails if two inputs have one output, or an output is an input.
bool batch_plan_check(const BatchPlan *plan, Error *error);
void batch_plan_free(BatchPlan *plan);
