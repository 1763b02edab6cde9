#include "codec/image_read.h"

#include "codec/jpeg_split.h"

#include <ctype.h>
#include <string.h>

static const ImageReader *const readers[] = {
    [FORMAT_PNG] = &png_reader, [FORMAT_JPEG] = &jpeg_reader, [FORMAT_PPM] = &pnm_reader,
    [FORMAT_PAM] = &pnm_reader, [FORMAT_WEBP] = &webp_reader,
#if BENDKIT_GIF
    [FORMAT_GIF] = &gif_reader,
#endif
    [FORMAT_Y4M] = &y4m_reader,
};

bool image_stream_open(ImageStream *stream, const char *path, bool lenient, Error *error) {
    *stream = (ImageStream){.lenient = lenient, .format = FORMAT_NONE};
    return source_open(&stream->source, path, error);
}

static void leave_container(ImageStream *stream) {
    if (stream->state)
        readers[stream->format]->close(stream->state);
    stream->state = NULL;
}

void image_stream_close(ImageStream *stream) {
    leave_container(stream);
    source_close(&stream->source);
}

// A whole Netpbm image can be shorter than other formats' signatures, so it does not wait for as many bytes.
static ImageFormat next_format(Source *source) {
    const uint8_t *bytes;
    size_t size = source_peek(source, source_starts_with(source, "P", 1) ? 3 : SIGNATURE_BYTES, &bytes);
    return image_format_by_content(bytes, size);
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
    for (; stream->companions > 0; stream->companions--)
        jpeg_skip_companion(source);
    const uint8_t *bytes;
    while (source_peek(source, 1, &bytes) && isspace(*bytes))
        source_consume(source, 1);
    if (!source_peek(source, 1, &bytes))
        return false;
    // No device adds a trailer to raw pixels, so stray bytes after them are a fault to report.
    if (next_format(source) != FORMAT_NONE || stream->format == FORMAT_PPM || stream->format == FORMAT_PAM ||
        stream->format == FORMAT_Y4M)
        return true;
    return (source->is_stdin || !source->is_regular) && find_next_picture(source);
}

bool image_stream_more(ImageStream *stream) {
    if (stream->ended)
        return false;
    if (stream->images == 0 || (stream->state && readers[stream->format]->more(stream)))
        return true;
    leave_container(stream);
    return more_images(stream) || stream->source.failure;
}

static bool begin_image(ImageStream *stream, Error *error) {
    stream->format = next_format(&stream->source);
    if (stream->format == FORMAT_NONE) {
        const uint8_t *bytes;
        size_t size = source_peek(&stream->source, SIGNATURE_BYTES, &bytes);
        image_format_explain(bytes, size, error);
        return stream->images > 0 && size < SIGNATURE_BYTES && FAIL_TRUNCATED(error, "truncated input");
    }
    stream->images++;
    return readers[stream->format] || FAIL(error, "this build has no GIF support");
}

bool image_stream_read(ImageStream *stream, Packet *packet, Error *error) {
    *packet = (Packet){.seconds = -1, .lenient = stream->lenient, .bytes = packet->bytes, .frame = packet->frame};
    packet->bytes.size = 0;
    bool ok = stream->state || begin_image(stream, error);
    packet->format = stream->format;
    ok = ok && readers[stream->format]->read(stream, packet, error);
    ok = source_check(&stream->source, error) && ok;
    stream->ended |= !ok;
    return ok;
}

bool image_stream_cut_short(ImageStream *stream, Error *error) {
    stream->ended = true;
    return stream->lenient || FAIL_TRUNCATED(error, "truncated input (--lenient keeps what decoded)");
}

bool packet_decode(Packet *packet, Error *error) {
    packet->decoded = packet->decoded || readers[packet->format]->decode(packet, error);
    return packet->decoded;
}

void packet_free(Packet *packet) {
    buffer_free(&packet->bytes);
    frame_free(&packet->frame);
}

bool image_load(const char *path, Frame *frame, Error *error) {
    ImageStream stream;
    Packet packet = {0};
    bool ok = image_stream_open(&stream, path, false, error) && image_stream_read(&stream, &packet, error) &&
              packet_decode(&packet, error);
    if (ok)
        frame_swap(frame, &packet.frame);
    packet_free(&packet);
    image_stream_close(&stream);
    return ok || FAIL_IN(error, "%s", source_name(path));
}
