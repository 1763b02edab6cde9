#include "codec/jpeg/segments.h"

#include <string.h>

// The file's size if there is none.
static size_t find_marker(const Buffer *file, size_t from) {
    for (const uint8_t *at; from + 1 < file->size && (at = memchr(file->data + from, 0xff, file->size - 1 - from));
         from = (size_t)(at + 1 - file->data))
        if (jpg_is_marker(at[1]))
            return (size_t)(at - file->data);
    return file->size;
}

static bool pause_at(JpegSegment *segment, size_t offset) {
    *segment = (JpegSegment){JPEG_SEGMENT_SCAN_DATA, offset, 0};
    return false;
}

bool jpg_segment_next(const Buffer *file, JpegSegment *segment) {
    if (segment->marker == JPEG_MARKER_EOI)
        return false;
    size_t from = segment->offset + segment->length;
    // A marker's first byte may have been the last of the file as it was.
    if (segment->marker == JPEG_SEGMENT_SCAN_DATA && segment->length > 0)
        from--;
    size_t at = find_marker(file, from);
    if (segment->marker == JPEG_MARKER_SOS) {
        *segment = (JpegSegment){JPEG_SEGMENT_SCAN_DATA, from, at - from};
        return true;
    }
    if (at == file->size)
        return pause_at(segment, at > from ? at - 1 : from);
    int marker = file->data[at + 1];
    size_t length = 2;
    if (marker != JPEG_MARKER_SOI && marker != JPEG_MARKER_EOI) {
        if (file->size - at < JPEG_SEGMENT_HEAD)
            return pause_at(segment, at);
        size_t stated = (size_t)(file->data[at + 2] << 8 | file->data[at + 3]);
        length = stated < 2 ? JPEG_SEGMENT_HEAD : 2 + stated;
    }
    if (length > file->size - at)
        return pause_at(segment, at);
    *segment = (JpegSegment){marker, at, length};
    return true;
}
