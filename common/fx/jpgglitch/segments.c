#include "fx/jpgglitch/segments.h"

#include "codec/jpeg.h"

#include <string.h>

// The file's size if there is none.
static size_t find_marker(const Buffer *file, size_t from) {
    for (const uint8_t *at; from + 1 < file->size && (at = memchr(file->data + from, 0xff, file->size - 1 - from));
         from = (size_t)(at + 1 - file->data))
        if (jpeg_is_marker(at[1]))
            return (size_t)(at - file->data);
    return file->size;
}

bool segment_next(const Buffer *file, Segment *segment) {
    size_t from = segment->offset + segment->length, at = find_marker(file, from);
    if (segment->marker == JPEG_MARKER_SOS) {
        *segment = (Segment){SEGMENT_SCAN_DATA, from, at - from};
        return true;
    }
    if (segment->marker == JPEG_MARKER_EOI || at == file->size)
        return false;
    *segment = (Segment){file->data[at + 1], at, 2};
    if (segment->marker == JPEG_MARKER_SOI || segment->marker == JPEG_MARKER_EOI)
        return true;
    if (file->size - at < SEGMENT_HEAD)
        return false;
    segment->length += (size_t)(file->data[at + 2] << 8 | file->data[at + 3]);
    return segment->length >= SEGMENT_HEAD && segment->length <= file->size - at;
}

static void name_marker(int marker, char *name, size_t size) {
    static const char *const names[256] = {
        [SEGMENT_SCAN_DATA] = "data", [JPEG_MARKER_DHT] = "DHT", [0xcc] = "DAC",
        [JPEG_MARKER_SOI] = "SOI",    [JPEG_MARKER_EOI] = "EOI", [JPEG_MARKER_SOS] = "SOS",
        [JPEG_MARKER_DQT] = "DQT",    [JPEG_MARKER_DRI] = "DRI", [0xfe] = "COM"};
    if (names[marker])
        snprintf(name, size, "%s", names[marker]);
    else if (jpeg_is_frame_header(marker) || (marker & 0xf0) == 0xe0)
        snprintf(name, size, "%s%d", marker < 0xe0 ? "SOF" : "APP", marker & 15);
    else
        snprintf(name, size, "FF%02X", marker);
}

bool segments_write_map(const Buffer *file, Buffer *out, Error *error) {
    bool ok = buffer_printf(out, error, "offset\tlength\tsegment\tzone\n");
    for (Segment segment = {0}; ok && segment_next(file, &segment);) {
        char name[16];
        name_marker(segment.marker, name, sizeof name);
        const char *zone = segment.marker == SEGMENT_SCAN_DATA ? "scan"
                           : segment.marker == JPEG_MARKER_DQT ? "quant"
                           : segment.marker == JPEG_MARKER_DHT ? "huffman"
                                                               : "-";
        ok = buffer_printf(out, error, "%zu\t%zu\t%s\t%s\n", segment.offset, segment.length, name, zone);
    }
    return ok;
}
