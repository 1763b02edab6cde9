#include "modules/tiff/memory_file.h"

#include <stdio.h>
#include <string.h>

static tmsize_t read_bytes(thandle_t handle, void *to, tmsize_t size) {
    TiffMemory *memory = handle;
    size_t left = memory->at < memory->bytes->size ? memory->bytes->size - memory->at : 0;
    size_t count = (size_t)size < left ? (size_t)size : left;
    if (count > 0)
        memcpy(to, memory->bytes->data + memory->at, count);
    memory->at += count;
    return (tmsize_t)count;
}

static tmsize_t write_bytes(thandle_t handle, void *from, tmsize_t size) {
    TiffMemory *memory = handle;
    Buffer *bytes = memory->bytes;
    size_t end = memory->at + (size_t)size;
    Error ignored;
    if (end > bytes->size) {
        if (!buffer_reserve(bytes, end - bytes->size, &ignored))
            return -1;
        memset(bytes->data + bytes->size, 0, end - bytes->size);
        bytes->size = end;
    }
    memcpy(bytes->data + memory->at, from, (size_t)size);
    memory->at = end;
    return size;
}

static toff_t size_of(thandle_t handle) {
    const TiffMemory *memory = handle;
    return memory->bytes->size;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    TiffMemory *memory = handle;
    if (whence == SEEK_SET)
        memory->at = offset;
    else
        memory->at = (whence == SEEK_END ? size_of(handle) : memory->at) + offset;
    return memory->at;
}

static int map_bytes(thandle_t handle, void **bytes, toff_t *size) {
    const TiffMemory *memory = handle;
    *bytes = memory->bytes->data;
    *size = memory->bytes->size;
    return 1;
}

static void unmap_nothing(thandle_t handle, void *bytes, toff_t size) {
    (void)handle;
    (void)bytes;
    (void)size;
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

__attribute__((format(printf, 4, 0))) static int keep_message(TIFF *tiff, void *handle, const char *module,
                                                              const char *format, va_list arguments) {
    (void)tiff;
    (void)module;
    TiffMemory *memory = handle;
    if (memory && !*memory->complaint)
        vsnprintf(memory->complaint, sizeof memory->complaint, format, arguments);
    return 1;
}

TIFF *tiff_memory_open(TiffMemory *memory, const char *mode) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return NULL;
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_message, memory);
    TIFFOpenOptionsSetWarningHandlerExtR(options, keep_message, NULL);
    TIFF *tiff = TIFFClientOpenExt("file", mode, memory, read_bytes, write_bytes, seek, close_nothing, size_of,
                                   map_bytes, unmap_nothing, options);
    TIFFOpenOptionsFree(options);
    return tiff;
}
