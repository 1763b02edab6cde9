#include "codec/jpeg/split.h"

#include "base/memory.h"
#include "codec/jpeg/segments.h"
#include "codec/metadata_exif.h"

#include <ctype.h>
#include <string.h>

static uint32_t read_number(const uint8_t *bytes, int size, bool big_endian) {
    uint32_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | bytes[big_endian ? i : size - 1 - i];
    return number;
}

enum { MOST_COMPANIONS = 64, MOST_PADDING_BYTES = 1024 };

typedef struct {
    Size size;
    int scans;
    bool whole;
    bool has_exif;
    Provenance provenance;
    bool is_companion;                       // by its own word
    size_t companion_bytes[MOST_COMPANIONS]; // of the further images that it announces, which are not frames
    int companions;
    uint32_t unlisted_companions; // that its index counts without giving their sizes
} Walk;

// The reader's state, while companions may follow.
typedef struct {
    Walk primary;
    Walk next; // an image that was taken for a companion and is none
    Buffer next_bytes;
} Companions;

static void add_companion(Walk *walk, size_t bytes) {
    if (bytes > 0 && walk->companions < MOST_COMPANIONS)
        walk->companion_bytes[walk->companions++] = bytes;
}

// An APP2 segment's Multi-Picture index (CIPA DC-007). A companion has such a segment without the list of images.
static void read_picture_index(Walk *walk, const uint8_t *body, size_t size) {
    enum { NUMBER_OF_IMAGES = 0xb001, LIST_OF_IMAGES = 0xb002, FIELD_BYTES = 12, IMAGE_BYTES = 16 };
    if (size < 12 || memcmp(body, "MPF", 4) != 0)
        return;
    const uint8_t *tiff = body + 4;
    size -= 4;
    bool big_endian = tiff[0] == 'M';
    walk->is_companion = true;
    for (size_t at = (size_t)read_number(tiff + 4, 4, big_endian) + 2; at + FIELD_BYTES <= size; at += FIELD_BYTES) {
        uint32_t tag = read_number(tiff + at, 2, big_endian), value = read_number(tiff + at + 8, 4, big_endian);
        if (tag == NUMBER_OF_IMAGES && value > 1) {
            walk->is_companion = false;
            walk->unlisted_companions = value - 1;
        }
        if (tag != LIST_OF_IMAGES)
            continue;
        size_t list = value;
        size_t end = list + read_number(tiff + at + 4, 4, big_endian);
        walk->is_companion = false;
        walk->unlisted_companions = 0;
        for (size_t image = list + IMAGE_BYTES; image + IMAGE_BYTES <= end && end <= size; image += IMAGE_BYTES)
            add_companion(walk, read_number(tiff + image + 4, 4, big_endian));
        return;
    }
}

// Google's XMP container lists depth maps and gain maps. The photo's own length is given as 0, or not at all.
static void read_container(Walk *walk, const uint8_t *body, size_t size) {
    static const char length[] = "Item:Length=\"";
    const uint8_t *end = body + size;
    for (const uint8_t *at = body; (at = memmem(at, (size_t)(end - at), length, strlen(length)));) {
        size_t bytes = 0;
        for (at += strlen(length); at < end && isdigit(*at); at++)
            bytes = bytes * 10 + (size_t)(*at - '0');
        add_companion(walk, bytes);
    }
}

static bool inspect_segment(Walk *walk, int code, const uint8_t *body, size_t size, Error *error) {
    if (code == JPEG_MARKER_APP2)
        read_picture_index(walk, body, size);
    if (code == JPEG_MARKER_APP1)
        read_container(walk, body, size);
    if (code == JPEG_MARKER_APP1 && !walk->has_exif && size > EXIF_MARK_BYTES && memcmp(body, "Exif", 5) == 0) {
        walk->has_exif = true;
        walk->provenance = exif_read_provenance((Bytes){body, size});
    }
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

static bool expects_companions(const Walk *walk) {
    return walk->companions > 0 || walk->unlisted_companions > 0;
}

bool jpg_split(ImageStream *stream, Packet *packet, Error *error) {
    Companions *companions = stream->state;
    Walk walk = {0};
    if (companions) {
        Buffer spare = packet->bytes;
        packet->bytes = companions->next_bytes;
        companions->next_bytes = spare;
        walk = companions->next;
    } else if (!walk_image(&stream->source, &packet->bytes, &walk, error)) {
        return false;
    }
    packet->size = walk.size;
    packet->provenance = walk.provenance;
    if (!walk.whole && walk.scans == 0)
        return FAIL_TRUNCATED(error, "truncated input");
    if (!companions && expects_companions(&walk)) {
        companions = stream->state = memory_zeroed(1, sizeof *companions, error);
        if (!companions)
            return false;
    }
    if (companions) {
        companions->primary = walk;
        companions->next_bytes.size = 0;
    }
    return walk.whole || reader_cut_short(stream, error);
}

// An index outlives its images when a program rewrites the photo alone, so an image must be one that it describes.
static bool is_announced(Walk *primary, const Walk *image, size_t bytes) {
    if (primary->unlisted_companions > 0) {
        primary->unlisted_companions--;
        return true;
    }
    bool has_size = false;
    for (int i = 0; i < primary->companions; i++)
        has_size |= bytes <= primary->companion_bytes[i] && primary->companion_bytes[i] - bytes < MOST_PADDING_BYTES;
    return has_size || image->is_companion;
}

// Passes over the padding between images. False if something other than a JPEG comes next.
static bool reach_next_jpeg(Source *source) {
    const uint8_t *at;
    while (source_peek(source, 1, &at) && (*at == 0 || (*at == 0xff && !source_starts_with(source, "\xff\xd8", 2))))
        source_consume(source, 1);
    return source_starts_with(source, "\xff\xd8\xff", 3);
}

bool jpg_split_more(ImageStream *stream) {
    Companions *companions = stream->state;
    while (companions->next_bytes.size == 0 && expects_companions(&companions->primary) &&
           reach_next_jpeg(&stream->source)) {
        Error ignored;
        companions->next = (Walk){0};
        walk_image(&stream->source, &companions->next_bytes, &companions->next, &ignored);
        if (is_announced(&companions->primary, &companions->next, companions->next_bytes.size))
            companions->next_bytes.size = 0;
    }
    return companions->next_bytes.size > 0;
}

void jpg_split_close(void *state) {
    Companions *companions = state;
    buffer_free(&companions->next_bytes);
    free(companions);
}
