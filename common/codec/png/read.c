#include "codec/metadata_exif.h"
#include "codec/png/bare.h"
#include "codec/png/unpack.h"
#include "codec/reader.h"

#include <math.h>
#include <png.h>
#include <string.h>

enum { SIGNATURE_SIZE = 8, CHUNK_HEAD = 8, CHUNK_TAIL = 4, COLOR_TYPE_AT = 9 };

// A gAMA within this share of sRGB's, or a cHRM this near to its primaries, is taken to mean sRGB.
static const double SRGB_GAMMA = 2.2, GAMMA_SLACK = 0.1, PRIMARY_SLACK = 0.02;

static bool read_bare_rows(ImageStream *stream, Packet *packet, Error *error) {
    Frame *frame = &packet->frame;
    if (!frame_shape(frame, packet->size.width, packet->size.height, packet->info.is_opaque ? 3 : 4, error))
        return false;
    size_t got = source_read(&stream->source, frame->pixels, frame_bytes(frame));
    memset(frame->pixels + got, 0, frame_bytes(frame) - got);
    packet->has_bare_rows = true;
    return got == frame_bytes(frame) || reader_cut_short(stream, error);
}

// Gathers chunks up to IEND, so that nothing of the next image is taken.
static bool split(ImageStream *stream, Packet *packet, Error *error) {
    Source *source = &stream->source;
    Buffer *bytes = &packet->bytes;
    bool has_pixels = false;
    if (!source_append(source, bytes, SIGNATURE_SIZE, error))
        return false;
    if (bytes->size == SIGNATURE_SIZE && png_sig_cmp(bytes->data, 0, SIGNATURE_SIZE) != 0)
        return FAIL(error, "damaged PNG signature; was the file copied as text?");
    for (const uint8_t *head; source_peek(source, CHUNK_HEAD, &head) >= CHUNK_HEAD;) {
        size_t start = bytes->size, length = (size_t)png_get_uint_32(head) + CHUNK_HEAD + CHUNK_TAIL;
        has_pixels |= memcmp(head + 4, "IDAT", 4) == 0;
        if (!source_append(source, bytes, length, error))
            return false;
        const uint8_t *type = bytes->data + start + 4;
        if (bytes->size - start < length)
            break;
        if (memcmp(type, "IEND", 4) == 0)
            return true;
        if (memcmp(type, PNG_BARE_CHUNK, 4) == 0)
            return read_bare_rows(stream, packet, error);
        if (memcmp(type, "acTL", 4) == 0 && length >= CHUNK_HEAD + 8 && !has_pixels)
            packet->is_cut_down = png_get_uint_32(type + 4) > 1;
        if (memcmp(type, "IHDR", 4) == 0 && length >= CHUNK_HEAD + 8) {
            if (!frame_check_size(png_get_uint_32(type + 4), png_get_uint_32(type + 8), error))
                return false;
            packet->size = (Size){(int)png_get_uint_32(type + 4), (int)png_get_uint_32(type + 8)};
            packet->info.is_opaque =
                length > CHUNK_HEAD + COLOR_TYPE_AT && !(type[4 + COLOR_TYPE_AT] & PNG_COLOR_MASK_ALPHA);
        }
        if (memcmp(type, "tRNS", 4) == 0)
            packet->info.is_opaque = false;
    }
    return has_pixels ? reader_cut_short(stream, error) : FAIL_TRUNCATED(error, "truncated input");
}

typedef struct {
    png_structp png;
    png_infop info;
    Packet *packet;
    size_t at;
    bool has_frame;
    double gamma; // that turns the frame's levels into light; 0 if they are sRGB's, or a profile says
    Error *error;
} Decoder;

static void escape(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), ERROR_FAILURE, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep to, size_t size) {
    Decoder *decoder = png_get_io_ptr(png);
    const Buffer *bytes = &decoder->packet->bytes;
    if (size > bytes->size - decoder->at)
        png_error(png, "it ends early");
    memcpy(to, bytes->data + decoder->at, size);
    decoder->at += size;
}

static bool has_color_space(const Decoder *decoder) {
    return png_get_valid(decoder->png, decoder->info, PNG_INFO_iCCP | PNG_INFO_sRGB);
}

// Sixteen bits are brought near to sRGB before they become eight, so that the shadows keep their levels.
static void choose_gamma(Decoder *decoder) {
    double stated;
    if (has_color_space(decoder) || !png_get_gAMA(decoder->png, decoder->info, &stated) ||
        fabs(stated * SRGB_GAMMA - 1) <= GAMMA_SLACK)
        return;
    bool is_deep = png_get_bit_depth(decoder->png, decoder->info) == 16;
    if (is_deep)
        png_set_gamma(decoder->png, SRGB_GAMMA, stated);
    decoder->gamma = is_deep ? SRGB_GAMMA : 1 / stated;
}

static void apply_gamma(Frame *frame, double gamma) {
    uint8_t levels[256];
    for (int i = 0; i < 256; i++)
        levels[i] = (uint8_t)lroundf(255 * color_from_linear((float)pow(i / 255.0, gamma)));
    for (uint8_t *pixel = frame->pixels, *end = pixel + frame_bytes(frame); pixel < end; pixel += frame->channels)
        for (int c = 0; c < 3; c++)
            pixel[c] = levels[pixel[c]];
}

static void apply_primaries(const Decoder *decoder) {
    static const double srgb[3][2] = {{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}};
    double p[3][2], distance = 0;
    if (has_color_space(decoder) || !png_get_cHRM(decoder->png, decoder->info, NULL, NULL, &p[0][0], &p[0][1], &p[1][0],
                                                  &p[1][1], &p[2][0], &p[2][1]))
        return;
    for (int c = 0; c < 3; c++)
        distance = fmax(distance, hypot(p[c][0] - srgb[c][0], p[c][1] - srgb[c][1]));
    if (distance > PRIMARY_SLACK)
        metadata_primaries_to_srgb(&decoder->packet->frame, (const double(*)[2])p);
}

static bool read_pixels(Decoder *decoder) {
    png_structp png = decoder->png;
    Frame *frame = &decoder->packet->frame;
    png_set_read_fn(png, decoder, read_bytes);
    png_read_info(png, decoder->info);
    if (decoder->packet->has_bare_rows)
        return true;
    bool is_common = png_get_bit_depth(png, decoder->info) == 8 && png_get_channels(png, decoder->info) >= 3 &&
                     png_get_interlace_type(png, decoder->info) == PNG_INTERLACE_NONE &&
                     !png_get_valid(png, decoder->info, PNG_INFO_tRNS);
    choose_gamma(decoder);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, decoder->info);
    if (!frame_shape(frame, png_get_image_width(png, decoder->info), png_get_image_height(png, decoder->info),
                     png_get_channels(png, decoder->info), decoder->error))
        return false;
    if (is_common && png_unpack_pixels((Bytes){decoder->packet->bytes.data, decoder->packet->bytes.size}, frame))
        return true;
    if (decoder->packet->lenient)
        memset(frame->pixels, 0, frame_bytes(frame));
    decoder->has_frame = true;
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < frame->height; y++)
            png_read_row(png, NULL, frame_row(frame, y));
    png_read_end(png, decoder->info);
    return true;
}

static bool try_pixels(Decoder *decoder) {
    if (setjmp(png_jmpbuf(decoder->png)))
        return decoder->has_frame && decoder->packet->lenient;
    return read_pixels(decoder);
}

static bool apply_metadata(const Decoder *decoder) {
    png_charp name;
    png_bytep profile = NULL, exif = NULL;
    png_uint_32 profile_size = 0, exif_size = 0;
    png_get_iCCP(decoder->png, decoder->info, &name, &(int){0}, &profile, &profile_size);
    png_get_eXIf_1(decoder->png, decoder->info, &exif_size, &exif);
    decoder->packet->provenance = exif_read_provenance((Bytes){exif, exif_size});
    if (decoder->gamma > 0)
        apply_gamma(&decoder->packet->frame, decoder->gamma);
    apply_primaries(decoder);
    metadata_to_srgb(&decoder->packet->frame, (Bytes){profile, profile_size});
    return frame_orient(&decoder->packet->frame, exif_read_orientation((Bytes){exif, exif_size}), decoder->error);
}

static bool decode(Packet *packet, Error *error) {
    Decoder decoder = {.packet = packet, .error = error};
    decoder.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, escape, ignore_warning);
    decoder.info = png_create_info_struct(decoder.png);
    bool ok = decoder.info ? try_pixels(&decoder) && apply_metadata(&decoder) : FAIL(error, "out of memory");
    png_destroy_read_struct(&decoder.png, &decoder.info, NULL);
    return ok;
}

const ImageReader reader_png = {.read = split, .decode = decode};
