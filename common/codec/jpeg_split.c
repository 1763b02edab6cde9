#include "codec/jpeg_split.h"

#include "codec/jpeg_segments.h"

#include <string.h>

static uint32_t read_number(const uint8_t *bytes, int size, bool big_endian) {
    uint32_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | bytes[big_endian ? i : size - 1 - i];
    return number;
}

// How many further images an APP2 segment's Multi-Picture index (CIPA DC-007) announces.
static int count_companions(const uint8_t *body, size_t size) {
    enum { NUMBER_OF_IMAGES = 0xb001, ENTRY_BYTES = 12, MOST_COMPANIONS = 1000 };
    if (size < 12 || memcmp(body, "MPF", 4) != 0)
        return 0;
    const uint8_t *tiff = body + 4;
    bool big_endian = tiff[0] == 'M';
    size_t directory = read_number(tiff + 4, 4, big_endian);
    for (size_t at = directory + 2; at + ENTRY_BYTES <= size - 4; at += ENTRY_BYTES) {
        uint32_t value = read_number(tiff + at + 8, 4, big_endian);
        if (read_number(tiff + at, 2, big_endian) == NUMBER_OF_IMAGES)
            return value > 0 && value <= MOST_COMPANIONS ? (int)value - 1 : 0;
    }
    return 0;
}

// How many images Google's XMP container lists besides the photo: depth maps and gain maps.
static int count_contained(const uint8_t *body, size_t size) {
    static const char item[] = "Item:Mime=\"image/jpeg\"";
    int images = 0;
    for (const uint8_t *at = body; (at = memmem(at, size - (size_t)(at - body), item, strlen(item))); at++)
        images++;
    return images > 0 ? images - 1 : 0;
}

typedef struct {
    Size size;
    int scans, companions;
    bool whole;
} Walk;

static bool inspect_segment(Walk *walk, int code, const uint8_t *body, size_t size, Error *error) {
    int companions = code == JPEG_MARKER_APP2   ? count_companions(body, size)
                     : code == JPEG_MARKER_APP1 ? count_contained(body, size)
                                                : 0;
    if (companions > walk->companions)
        walk->companions = companions;
    if (code == JPEG_MARKER_SOS && ++walk->scans > JPEG_MAX_SCANS)
        return FAIL(error, "more than the limit of %d JPEG scans", JPEG_MAX_SCANS);
    if (!jpg_is_frame_header(code) || size < 5)
        return true;
    if (body[0] != 8)
        return FAIL(error, "%d-bit JPEG is not supported; convert it with: ffmpeg -i FILE out.png", body[0]);
    walk->size = (Size){(int)read_number(body + 3, 2, true), (int)read_number(body + 1, 2, true)};
    return frame_check_size(walk->size.width, walk->size.height, error);
}

// Copies what the source has next. The source keeps the last *held bytes of the copy unconsumed, as they may turn out
// to belong to the next image; always one at least, which may be half of a marker.
static bool copy_more(Source *source, Buffer *bytes, size_t *held, bool *ended, Error *error) {
    size_t kept = *held > 0;
    source_consume(source, *held - kept);
    const uint8_t *window;
    *held = source_peek(source, kept + 1, &window);
    *ended = *held == kept;
    return buffer_append(bytes, window + kept, *held - kept, error);
}

// The start of another image is left unread, and counts as the end.
static bool walk_image(Source *source, Buffer *bytes, Walk *walk, Error *error) {
    JpegSegment segment = {0};
    size_t held = 0, end = 0;
    while (end == 0) {
        bool ended = false;
        if (!jpg_segment_next(bytes, &segment)) {
            if (!copy_more(source, bytes, &held, &ended, error))
                return false;
            if (ended)
                break;
        } else if (segment.marker == JPEG_MARKER_EOI) {
            walk->whole = true;
            end = segment.offset + segment.length;
        } else if (segment.marker == JPEG_MARKER_SOI) {
            end = segment.offset;
        } else if (segment.marker != JPEG_SEGMENT_SCAN_DATA &&
                   !inspect_segment(walk, segment.marker, bytes->data + segment.offset + JPEG_SEGMENT_HEAD,
                                    segment.length - JPEG_SEGMENT_HEAD, error)) {
            return false;
        }
    }
    size_t surplus = end > 0 ? bytes->size - end : 0;
    source_consume(source, held - surplus);
    bytes->size -= surplus;
    return true;
}

bool jpg_split(ImageStream *stream, Packet *packet, Error *error) {
    Walk walk = {0};
    if (!walk_image(&stream->source, &packet->bytes, &walk, error))
        return false;
    packet->size = walk.size;
    stream->companions = walk.companions;
    if (!walk.whole && walk.scans == 0)
        return FAIL_TRUNCATED(error, "truncated input");
    return walk.whole || reader_cut_short(stream, error);
}

void jpg_skip_companions(ImageStream *stream) {
    Source *source = &stream->source;
    Buffer bytes = {0};
    for (; stream->companions > 0; stream->companions--) {
        const uint8_t *at;
        while (source_peek(source, 3, &at) >= 3 && memcmp(at, "\xff\xd8\xff", 3) != 0)
            source_consume(source, 1);
        Error ignored;
        bytes.size = 0;
        walk_image(source, &bytes, &(Walk){0}, &ignored);
    }
    buffer_free(&bytes);
}
