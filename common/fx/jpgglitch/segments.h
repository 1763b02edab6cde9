// The parts of a JPEG file, found by walking its segments' lengths.
#pragma once
#include "base/buffer.h"

enum { SEGMENT_SCAN_DATA = 0, SEGMENT_HEAD = 4 };

typedef struct {
    int marker;            // or SEGMENT_SCAN_DATA
    size_t offset, length; // from the marker's 0xff; always inside the file
} Segment;

// Steps to the part after *segment, which starts zeroed. False after the end marker or the file's end.
bool segment_next(const Buffer *file, Segment *segment);

// Appends a TSV table: offset, length, segment, zone.
bool segments_write_map(const Buffer *file, Buffer *out, Error *error);
