// Growable arrays: a pointer of the element's type and an int count, both zero at first. Release with free().
#pragma once
#include "base/error.h"

#include <stddef.h>

// Appends a zeroed element and gives its address, or NULL. Earlier elements may move.
#define ARRAY_PUSH(items, count, error)                                                                                \
    (array_grow(&(items), count, sizeof(__typeof__(*(items))), error) ? &(items)[(count)++] : NULL)

// Makes the array that `items_address` points to hold a zeroed element at index `count`.
bool array_grow(void *items_address, int count, size_t element_size, Error *error);
