// Allocation with checked sizes. Blocks belong to the caller and are released with free().
#pragma once
#include "base/error.h"

#include <stddef.h>
#include <stdlib.h>

// Blocks are aligned to this, and as many zero bytes follow them, so a vector load may run past the last element.
enum { MEMORY_SLACK = 64 };

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

void *memory_array(size_t count, size_t size, Error *error);
void *memory_zeroed(size_t count, size_t size, Error *error);

// Makes the allocator keep freed blocks, so that a stream does not fault its pages in again for each frame.
void memory_keep_freed(void);
