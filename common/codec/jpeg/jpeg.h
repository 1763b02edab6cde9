// JPEG in memory, and what everything that drives libjpeg shares.
#pragma once
#include "base/buffer.h"
#include "codec/jpeg/segments.h"
#include "image/frame.h"

#include <setjmp.h>
#include <stdio.h>

// libjpeg needs stdio.h first.
#include <jpeglib.h>

// Decodes to upright sRGB. Damaged scan data is an error unless `lenient`.
bool jpg_decode(const uint8_t *bytes, size_t size, bool lenient, Frame *frame, Error *error);

// Whether the file's own samples are already upright sRGB, as YCbCr or grey.
bool jpg_is_plain(const uint8_t *bytes, size_t size);

// Appends a baseline JPEG of an RGB frame. With `banded`, bands are encoded in parallel and parted by restart markers.
bool jpg_encode(const Frame *frame, int quality, bool banded, Buffer *out, Error *error);

// Sends libjpeg's errors to `error` and jumps to `escape`, which the caller sets with setjmp.
typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    Error *error;
    bool lenient; // go on past damaged scan data
} JpegTrap;

struct jpeg_error_mgr *jpg_trap(JpegTrap *trap, bool lenient, Error *error);

// Makes a compressor, which must have a JpegTrap, append to a buffer. `destination` must outlive the compression.
typedef struct {
    struct jpeg_destination_mgr manager;
    Buffer *out;
} JpegDestination;

void jpg_write_to_buffer(j_compress_ptr compressor, JpegDestination *destination, Buffer *out);
