// The parts of a JPEG file. They are walked by their lengths, since an EXIF thumbnail holds an end marker of its own.
#pragma once
#include "base/buffer.h"

enum {
    JPEG_MARKER_DHT = 0xc4,
    JPEG_MARKER_RST0 = 0xd0,
    JPEG_MARKER_SOI = 0xd8,
    JPEG_MARKER_EOI = 0xd9,
    JPEG_MARKER_SOS = 0xda,
    JPEG_MARKER_DQT = 0xdb,
    JPEG_MARKER_DRI = 0xdd,
    JPEG_MARKER_APP0 = 0xe0,
    JPEG_MARKER_APP1 = 0xe1,
    JPEG_MARKER_APP2 = 0xe2,
    JPEG_MAX_SCANS = 500,
};

// Whether the byte after an 0xff ends scan data: it is not stuffing, filling, a restart or a reserved code.
static inline bool jpg_is_marker(int code) {
    return code >= 0xc0 && code != 0xff && (code & 0xf8) != JPEG_MARKER_RST0;
}

// Whether a marker is one of the SOF family.
static inline bool jpg_is_frame_header(int code) {
    return (code & 0xf0) == 0xc0 && code != JPEG_MARKER_DHT && code != 0xc8 && code != 0xcc;
}

enum { JPEG_SEGMENT_SCAN_DATA = 0, JPEG_SEGMENT_HEAD = 4 };

typedef struct {
    int marker;            // or JPEG_SEGMENT_SCAN_DATA
    size_t offset, length; // from the marker's 0xff; always inside the file
} JpegSegment;

// Steps to the part after *segment, which starts zeroed. False after the end marker, and where the bytes run out: then
// the walk can go on from *segment once the file has grown.
bool jpg_segment_next(const Buffer *file, JpegSegment *segment);
