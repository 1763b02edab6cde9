// A Buffer as a file for libtiff, whose messages are kept and not printed.
#pragma once
#include "base/buffer.h"

#include <tiffio.h>

typedef struct {
    Buffer *bytes;
    size_t at;
    char complaint[200]; // libtiff's first error
} TiffMemory;

// `mode` is as TIFFOpen takes it. The memory must outlive the result.
TIFF *tiff_memory_open(TiffMemory *memory, const char *mode);
