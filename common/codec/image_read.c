#include "codec/image_read.h"

#include <ctype.h>
#include <string.h>

bool image_stream_open(ImageStream *stream, const char *path, ReadOptions options, Error *error) {
    *stream = (ImageStream){.options = options};
    return source_open(&stream->source, path, error);
}

static void leave_container(ImageStream *stream) {
    if (stream->state)
        stream->reader->close(stream->state);
    stream->state = NULL;
}

void image_stream_close(ImageStream *stream) {
    leave_container(stream);
    source_close(&stream->source);
}

// A whole Netpbm image can be shorter than other formats' signatures, so it does not wait for as many bytes.
static const Format *next_format(Source *source) {
    const uint8_t *bytes;
    size_t size = source_peek(source, source_starts_with(source, "P", 1) ? 3 : SIGNATURE_BYTES, &bytes);
    return format_by_content(bytes, size);
}

// Finds a picture that follows a camera's trailing bytes. Previews among those bytes have no JFIF or EXIF header.
static bool find_next_picture(Source *source) {
    const uint8_t *at;
    for (; source_peek(source, SIGNATURE_BYTES, &at) >= SIGNATURE_BYTES; source_consume(source, 1)) {
        if (memcmp(at, "\x89PNG\r\n\x1a\n", 8) == 0)
            return true;
        if (memcmp(at, "\xff\xd8\xff", 3) == 0 && (memcmp(at + 6, "JFIF", 5) == 0 || memcmp(at + 6, "Exif", 5) == 0))
            return true;
    }
    return false;
}

static bool more_images(ImageStream *stream) {
    Source *source = &stream->source;
    if (stream->companions > 0)
        stream->reader->skip_companions(stream);
    const uint8_t *bytes;
    while (source_peek(source, 1, &bytes) && isspace(*bytes))
        source_consume(source, 1);
    if (!source_peek(source, 1, &bytes))
        return false;
    // No device adds a trailer to raw pixels, so stray bytes after them are a fault to report.
    const Format *next = next_format(source);
    if ((next && format_is_readable(next)) || stream->format->is_raw)
        return true;
    return (source->is_stdin || !source->is_regular) && find_next_picture(source);
}

bool image_stream_more(ImageStream *stream) {
    if (stream->ended)
        return false;
    if (stream->images == 0 || (stream->state && stream->reader->more(stream)))
        return true;
    leave_container(stream);
    return more_images(stream) || stream->source.failure;
}

static bool refuse_content(ImageStream *stream, const Format *format, Error *error) {
    const uint8_t *bytes;
    size_t size = source_peek(&stream->source, SIGNATURE_BYTES, &bytes);
    if (stream->images > 0 && size < SIGNATURE_BYTES)
        return FAIL_TRUNCATED(error, "truncated input");
    if (size == 0)
        return FAIL(error, "empty input");
    if (format)
        return FAIL(error, "%s is not supported; convert it with: %s", format->title, format->conversion);
    char titles[FORMAT_LIST_SIZE];
    format_readable_titles(titles);
    return FAIL(error, "not an image (%s)", titles);
}

static bool begin_image(ImageStream *stream, Error *error) {
    const Format *format = next_format(&stream->source);
    if (!format || !format_is_readable(format))
        return refuse_content(stream, format, error);
    stream->images++;
    stream->format = format;
    stream->reader = format_reader(format, error);
    return stream->reader;
}

static bool read_packet(ImageStream *stream, Packet *packet, Error *error) {
    if (!stream->state && !begin_image(stream, error))
        return false;
    *packet = (Packet){.format = stream->format,
                       .reader = stream->reader,
                       .seconds = -1,
                       .lenient = stream->options.lenient,
                       .bytes = packet->bytes,
                       .frame = packet->frame};
    packet->bytes.size = 0;
    return stream->reader->read(stream, packet, error);
}

bool image_stream_read(ImageStream *stream, Packet *packet, Error *error) {
    bool ok = read_packet(stream, packet, error);
    if (!source_check(&stream->source, error))
        ok = false;
    stream->ended |= !ok;
    return ok;
}

bool packet_decode(Packet *packet, Error *error) {
    if (!packet->decoded)
        packet->decoded = packet->reader->decode(packet, error);
    return packet->decoded;
}

void packet_free(Packet *packet) {
    buffer_free(&packet->bytes);
    frame_free(&packet->frame);
}

static bool load_first_frame(ImageStream *stream, Frame *frame, Error *error) {
    Packet packet = {0};
    bool ok = image_stream_read(stream, &packet, error) && packet_decode(&packet, error);
    if (ok)
        frame_swap(frame, &packet.frame);
    packet_free(&packet);
    return ok;
}

bool image_load(const char *path, ReadOptions options, Frame *frame, Error *error) {
    ImageStream stream;
    bool ok = image_stream_open(&stream, path, options, error) && load_first_frame(&stream, frame, error);
    image_stream_close(&stream);
    return ok || FAIL_IN(error, "%s", source_name(path));
}

bool image_load_memory(const char *name, const Buffer *bytes, ReadOptions options, Frame *frame, Error *error) {
    ImageStream stream = {.options = options};
    bool ok = source_open_memory(&stream.source, name, bytes, error) && load_first_frame(&stream, frame, error);
    image_stream_close(&stream);
    return ok || FAIL_IN(error, "%s", name);
}
