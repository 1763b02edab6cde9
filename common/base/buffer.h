// A growable run of bytes. A zeroed Buffer is empty; buffer_free releases it.
#pragma once
#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *data; // aligned and padded as memory_array's blocks are
    size_t size, capacity;
} Buffer;

// Makes room for `extra` more bytes.
bool buffer_reserve(Buffer *buffer, size_t extra, Error *error);

// Both leave a zero byte after the contents, so text is a C string.
bool buffer_append(Buffer *buffer, const void *bytes, size_t size, Error *error);
PRINTF_LIKE(3) bool buffer_printf(Buffer *buffer, Error *error, const char *format, ...);

void buffer_free(Buffer *buffer);
