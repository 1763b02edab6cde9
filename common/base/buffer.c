#include "base/buffer.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool buffer_reserve(Buffer *buffer, size_t extra, Error *error) {
    if (buffer->data && extra <= buffer->capacity - buffer->size)
        return true;
    size_t capacity = extra > SIZE_MAX / 2 ? SIZE_MAX : buffer->size + extra;
    if (capacity < 2 * buffer->capacity)
        capacity = 2 * buffer->capacity;
    uint8_t *data = memory_array(capacity, 1, error);
    if (!data)
        return false;
    if (buffer->data)
        memcpy(data, buffer->data, buffer->size);
    free(buffer->data);
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

bool buffer_append(Buffer *buffer, const void *bytes, size_t size, Error *error) {
    if (!buffer_reserve(buffer, size, error))
        return false;
    if (size)
        memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    buffer->data[buffer->size] = 0;
    return true;
}

bool buffer_printf(Buffer *buffer, Error *error, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        return FAIL(error, "out of memory");
    bool ok = buffer_append(buffer, text, (size_t)length, error);
    free(text);
    return ok;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
