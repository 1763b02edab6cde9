// JPEG in memory, and what everything that drives libjpeg shares.
#pragma once
#include "base/buffer.h"
#include "image/frame.h"

#include <setjmp.h>
#include <stdio.h>

// libjpeg needs stdio.h first.
#include <jpeglib.h>

enum {
    JPEG_MARKER_DHT = 0xc4,
    JPEG_MARKER_RST0 = 0xd0,
    JPEG_MARKER_SOI = 0xd8,
    JPEG_MARKER_EOI = 0xd9,
    JPEG_MARKER_SOS = 0xda,
    JPEG_MARKER_DQT = 0xdb,
    JPEG_MARKER_DRI = 0xdd,
    JPEG_MARKER_APP1 = 0xe1,
    JPEG_MARKER_APP2 = 0xe2,
    JPEG_MAX_SCANS = 500,
};

// Whether the byte after an 0xff ends scan data: it is not stuffing, filling, a restart or a reserved code.
static inline bool jpeg_is_marker(int code) {
    return code >= 0xc0 && code != 0xff && (code & 0xf8) != JPEG_MARKER_RST0;
}

// Whether a marker is one of the SOF family.
static inline bool jpeg_is_frame_header(int code) {
    return (code & 0xf0) == 0xc0 && code != JPEG_MARKER_DHT && code != 0xc8 && code != 0xcc;
}

// Decodes to upright sRGB. Damaged scan data is an error unless `lenient`.
bool jpeg_decode(const uint8_t *bytes, size_t size, bool lenient, Frame *frame, Error *error);

// Whether the file's own samples are already upright sRGB, as YCbCr or grey.
bool jpeg_is_plain(const uint8_t *bytes, size_t size);

// Appends a baseline JPEG of an RGB frame. With `banded`, bands are encoded in parallel and parted by restart markers.
bool jpeg_encode(const Frame *frame, int quality, bool banded, Buffer *out, Error *error);

// Sends libjpeg's errors to `error` and jumps to `escape`, which the caller sets with setjmp.
typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    Error *error;
    bool lenient; // go on past damaged scan data
} JpegTrap;

struct jpeg_error_mgr *jpeg_trap(JpegTrap *trap, bool lenient, Error *error);

// Makes a compressor, which must have a JpegTrap, append to a buffer. `destination` must outlive the compression.
typedef struct {
    struct jpeg_destination_mgr manager;
    Buffer *out;
} JpegDestination;

void jpeg_write_to_buffer(j_compress_ptr compressor, JpegDestination *destination, Buffer *out);
