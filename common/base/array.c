#include "base/array.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

// The room doubles whenever the count is a power of two, so it needs no record of its own.
bool array_grow(void *items_address, int count, size_t element_size, Error *error) {
    char *items;
    memcpy(&items, items_address, sizeof items);
    if ((count & (count - 1)) == 0) {
        items = count > INT_MAX / 2 ? NULL : reallocarray(items, count ? 2 * (size_t)count : 1, element_size);
        if (!items)
            return FAIL(error, "out of memory");
        memcpy(items_address, &items, sizeof items);
    }
    memset(items + (size_t)count * element_size, 0, element_size);
    return true;
}
