#include "codec/image_read.h"
#include "base/maths.h"
#include "image/resample.h"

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
    const Format *format = format_by_content(bytes, size);
    if (format && !format->is_video)
        return format;
    if (!format && (size < SIGNATURE_BYTES || (bytes[0] != 'G' && bytes[4] != 'G')))
        return NULL;
    size = source_peek(source, SIGNATURE_LONG_BYTES, &bytes);
    return format_by_content(bytes, size);
}

// Samsung's trailer names each of its parts, some of which are whole JPEGs. Gives the length of such a name's record.
static size_t trailer_name_length(Source *source, const uint8_t *at) {
    enum { HEAD_BYTES = 8, LONGEST_NAME = 64 };
    size_t length = HEAD_BYTES + (size_t)at[4];
    if (at[0] || at[1] || at[4] < 4 || at[4] > LONGEST_NAME || at[5] || at[6] || at[7] || !isalpha(at[HEAD_BYTES]))
        return 0;
    return source_peek(source, length + 2, &at) >= length + 2 && memcmp(at + length, "\xff\xd8", 2) == 0 ? length : 0;
}

// Finds a picture that follows a camera's trailing bytes. Previews among those bytes have no JFIF or EXIF header.
static bool find_next_picture(Source *source) {
    const uint8_t *at;
    for (; source_peek(source, SIGNATURE_BYTES, &at) >= SIGNATURE_BYTES; source_consume(source, 1)) {
        if (memcmp(at, "\x89PNG\r\n\x1a\n", 8) == 0)
            return true;
        if (memcmp(at, "\xff\xd8\xff", 3) == 0 && (memcmp(at + 6, "JFIF", 5) == 0 || memcmp(at + 6, "Exif", 5) == 0))
            return true;
        source_consume(source, trailer_name_length(source, at));
    }
    return false;
}

static bool more_images(ImageStream *stream) {
    Source *source = &stream->source;
    const uint8_t *bytes;
    while (source_peek(source, 1, &bytes) && isspace(*bytes))
        source_consume(source, 1);
    if (!source_peek(source, 1, &bytes))
        return false;
    // No device adds a trailer to raw pixels, so stray bytes after them are a fault to report.
    const Format *next = next_format(source);
    // A video after a photo is the phone's moving version of it.
    if ((next && format_is_readable(next) && !next->is_video) || stream->format->is_raw)
        return true;
    return find_next_picture(source);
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
    if (format && format->is_sound)
        return FAIL_BECAUSE(error, CAUSE_SOUND_AS_PICTURE, "holds sound and no picture");
    if (format && format->is_playlist)
        return FAIL(error, "a playlist is not opened; name the files that it lists");
    if (format)
        return FAIL(error, "%s is not supported; convert it with: %s", format->title, format->conversion);
    char titles[FORMAT_LIST_SIZE];
    format_readable_titles(titles);
    return FAIL(error, "not an image or a video (%s)", titles);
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

// The packet holds the whole file, which is also a PNG. Without the module, that is what it stays.
static bool hand_over_animation(ImageStream *stream, Packet *packet, Error *error) {
    const Format *apng = format_by_extension("apng");
    if (stream->options.first_only || !format_is_installed(apng))
        return true;
    stream->format = apng;
    stream->reader = format_reader(apng, error);
    packet->format = apng;
    packet->reader = stream->reader;
    packet->is_cut_down = false;
    return stream->reader && stream->reader->read(stream, packet, error);
}

static bool read_packet(ImageStream *stream, Packet *packet, Error *error) {
    if (!stream->state && !begin_image(stream, error))
        return false;
    *packet = (Packet){.format = stream->format,
                       .reader = stream->reader,
                       .seconds = -1,
                       .stated_seconds = -1,
                       .lenient = stream->options.lenient,
                       .bytes = packet->bytes,
                       .frame = packet->frame};
    packet->bytes.size = 0;
    if (!stream->reader->read(stream, packet, error))
        return false;
    return !packet->is_cut_down || hand_over_animation(stream, packet, error);
}

bool image_stream_fetch(ImageStream *stream, Packet *packet, Error *error) {
    return !packet->reader->fetch || packet->reader->fetch(stream, packet, error);
}

bool image_stream_read(ImageStream *stream, Packet *packet, Error *error) {
    bool ok = read_packet(stream, packet, error);
    if (!source_check(&stream->source, error))
        ok = false;
    stream->ended |= !ok;
    return ok;
}

bool packet_decode(Packet *packet, Error *error) {
    if (!packet->is_decoded)
        packet->is_decoded = packet->reader->decode(packet, error);
    return packet->is_decoded;
}

bool packet_square_pixels(Packet *packet, Error *error) {
    Ratio aspect = packet->info.aspect;
    if (aspect.numerator == aspect.denominator)
        return true;
    double width = round((double)packet->frame.width * aspect.numerator / aspect.denominator);
    Size size = {(int)clamp(width, 1, INT_MAX), packet->frame.height};
    packet->info.aspect = (Ratio){1, 1};
    return frame_check_size(size.width, size.height, error) &&
           resample_in_place(&packet->frame, size, RESAMPLE_SHARP, error);
}

void packet_free(Packet *packet) {
    buffer_free(&packet->bytes);
    frame_free(&packet->frame);
}

static bool load_first_frame(ImageStream *stream, Frame *frame, Error *error) {
    Packet packet = {0};
    stream->options.first_only = true;
    bool ok = image_stream_read(stream, &packet, error) && image_stream_fetch(stream, &packet, error) &&
              packet_decode(&packet, error) && packet_square_pixels(&packet, error);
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
