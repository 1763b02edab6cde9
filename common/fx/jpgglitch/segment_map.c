#include "fx/jpgglitch/segment_map.h"

#include "codec/jpeg/segments.h"

#include <stdio.h>

static void name_marker(int marker, char *name, size_t size) {
    static const char *const names[256] = {
        [JPEG_SEGMENT_SCAN_DATA] = "data", [JPEG_MARKER_DHT] = "DHT", [0xcc] = "DAC",
        [JPEG_MARKER_SOI] = "SOI",         [JPEG_MARKER_EOI] = "EOI", [JPEG_MARKER_SOS] = "SOS",
        [JPEG_MARKER_DQT] = "DQT",         [JPEG_MARKER_DRI] = "DRI", [0xfe] = "COM"};
    if (names[marker])
        snprintf(name, size, "%s", names[marker]);
    else if (jpg_is_frame_header(marker) || (marker & 0xf0) == 0xe0)
        snprintf(name, size, "%s%d", marker < 0xe0 ? "SOF" : "APP", marker & 15);
    else
        snprintf(name, size, "FF%02X", marker);
}

bool segment_map_write(const Buffer *file, Buffer *out, Error *error) {
    bool ok = buffer_printf(out, error, "offset\tlength\tsegment\tzone\n");
    for (JpegSegment segment = {0}; ok && jpg_segment_next(file, &segment);) {
        char name[16];
        name_marker(segment.marker, name, sizeof name);
        const char *zone = segment.marker == JPEG_SEGMENT_SCAN_DATA ? "scan"
                           : segment.marker == JPEG_MARKER_DQT      ? "quant"
                           : segment.marker == JPEG_MARKER_DHT      ? "huffman"
                                                                    : "-";
        ok = buffer_printf(out, error, "%zu\t%zu\t%s\t%s\n", segment.offset, segment.length, name, zone);
    }
    return ok;
}
