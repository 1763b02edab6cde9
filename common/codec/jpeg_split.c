#include "codec/jpeg_split.h"

#include "codec/jpeg.h"

#include <string.h>

enum { END_OF_INPUT = -1, NO_MEMORY = -2 };

// Copies up to and including the next marker that is neither a restart nor stuffing, and returns its code.
// The start of another image is left unread, and counts as the end.
static int copy_to_marker(Source *source, Buffer *bytes, Error *error) {
    for (;;) {
        const uint8_t *window;
        size_t size = source_peek(source, 2, &window);
        if (size < 2)
            return END_OF_INPUT;
        const uint8_t *at = window, *last = window + size - 1;
        while ((at = memchr(at, 0xff, (size_t)(last - at))) && !jpeg_is_marker(at[1]))
            at++;
        int code = at ? at[1] : 0;
        size_t taken = (size_t)((!at ? last : code == JPEG_MARKER_SOI ? at : at + 2) - window);
        if (!buffer_append(bytes, window, taken, error))
            return NO_MEMORY;
        source_consume(source, taken);
        if (at)
            return code == JPEG_MARKER_SOI ? END_OF_INPUT : code;
    }
}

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
    if (!jpeg_is_frame_header(code) || size < 5)
        return true;
    if (body[0] != 8)
        return FAIL(error, "%d-bit JPEG is not supported; convert it with: ffmpeg -i FILE out.png", body[0]);
    walk->size = (Size){(int)read_number(body + 3, 2, true), (int)read_number(body + 1, 2, true)};
    return frame_check_size(walk->size.width, walk->size.height, error);
}

static bool walk_image(Source *source, Buffer *bytes, Walk *walk, Error *error) {
    if (!source_append(source, bytes, 2, error))
        return false;
    for (;;) {
        int code = copy_to_marker(source, bytes, error);
        const uint8_t *head;
        walk->whole = code == JPEG_MARKER_EOI;
        if (code < 0 || walk->whole || source_peek(source, 2, &head) < 2)
            return code != NO_MEMORY;
        size_t start = bytes->size, length = read_number(head, 2, true);
        if (!source_append(source, bytes, length, error))
            return false;
        if (bytes->size - start < length)
            return true;
        if (length > 2 && !inspect_segment(walk, code, bytes->data + start + 2, length - 2, error))
            return false;
    }
}

bool jpeg_split(ImageStream *stream, Packet *packet, Error *error) {
    Walk walk = {0};
    if (!walk_image(&stream->source, &packet->bytes, &walk, error))
        return false;
    packet->size = walk.size;
    stream->companions = walk.companions;
    if (!walk.whole && walk.scans == 0)
        return FAIL_TRUNCATED(error, "truncated input");
    return walk.whole || image_stream_cut_short(stream, error);
}

void jpeg_skip_companion(Source *source) {
    const uint8_t *at;
    while (source_peek(source, 3, &at) >= 3 && memcmp(at, "\xff\xd8\xff", 3) != 0)
        source_consume(source, 1);
    Buffer bytes = {0};
    Error ignored;
    walk_image(source, &bytes, &(Walk){0}, &ignored);
    buffer_free(&bytes);
}
