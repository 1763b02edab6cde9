#include "base/maths.h"
#include "base/pool.h"
#include "codec/jpeg/jpeg.h"
#include "codec/jpeg/split.h"
#include "codec/metadata_exif.h"
#include "image/resample.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    struct jpeg_decompress_struct codec;
    JpegTrap trap;
    JOCTET *profile;
    unsigned profile_size;
    int orientation;
    Size fit, fitted; // the box, or 0x0, and the upright picture's size in it
} Decoder;

static void read_header(Decoder *decoder, const uint8_t *bytes, size_t size) {
    j_decompress_ptr codec = &decoder->codec;
    jpeg_create_decompress(codec);
    jpeg_mem_src(codec, bytes, size);
    jpeg_save_markers(codec, JPEG_MARKER_APP1, 0xffff);
    jpeg_save_markers(codec, JPEG_MARKER_APP2, 0xffff);
    jpeg_read_header(codec, TRUE);
    jpeg_read_icc_profile(codec, &decoder->profile, &decoder->profile_size);
    decoder->orientation = 1;
    for (jpeg_saved_marker_ptr marker = codec->marker_list; marker; marker = marker->next) {
        if (marker->marker == JPEG_MARKER_APP1 && marker->data_length > 5 && memcmp(marker->data, "Exif", 5) == 0) {
            decoder->orientation = exif_read_orientation((Bytes){marker->data, marker->data_length});
            break;
        }
    }
}

// libjpeg can halve a picture up to three times for less than it costs to decode it whole. Its filter is a box, so
// some shrinking is left for a better one.
static void choose_scale(Decoder *decoder) {
    static const double LEAST_SHRINK_LEFT = 1.1;
    enum { FIRST_TURNED_ORIENTATION = 5, MOST_SHRINK = 8 };
    j_decompress_ptr codec = &decoder->codec;
    Size upright = {(int)codec->image_width, (int)codec->image_height};
    if (decoder->orientation >= FIRST_TURNED_ORIENTATION)
        upright = (Size){upright.height, upright.width};
    decoder->fitted = decoder->fit.width ? resample_fit_size(upright, decoder->fit) : upright;
    double shrink =
        fmin((double)upright.width / decoder->fitted.width, (double)upright.height / decoder->fitted.height);
    while (codec->scale_denom < MOST_SHRINK && shrink >= 2 * codec->scale_denom * LEAST_SHRINK_LEFT)
        codec->scale_denom *= 2;
    jpeg_calc_output_dimensions(codec);
}

static bool try_header(Decoder *decoder, Bytes file) {
    if (setjmp(decoder->trap.escape))
        return false;
    read_header(decoder, file.data, file.size);
    decoder->codec.out_color_space = decoder->codec.num_components == 4 ? JCS_CMYK : JCS_RGB;
    choose_scale(decoder);
    return true;
}

static void read_rows(j_decompress_ptr codec, const Frame *frame, int top, int bottom) {
    enum { ROWS_AT_ONCE = 16 };
    jpeg_start_decompress(codec);
    if (top > 0)
        jpeg_skip_scanlines(codec, (JDIMENSION)top);
    for (int y; (y = (int)codec->output_scanline) < bottom;) {
        JSAMPROW rows[ROWS_AT_ONCE];
        int count = min_int(ROWS_AT_ONCE, bottom - y);
        for (int i = 0; i < count; i++)
            rows[i] = frame_row(frame, y + i);
        jpeg_read_scanlines(codec, rows, (JDIMENSION)count);
    }
}

static bool try_rows(Decoder *decoder, const Frame *frame, int top, int bottom) {
    if (setjmp(decoder->trap.escape))
        return false;
    read_rows(&decoder->codec, frame, top, bottom);
    return true;
}

static void close_decoder(Decoder *decoder) {
    jpeg_destroy_decompress(&decoder->codec);
    free(decoder->profile);
}

// A large picture is read by two decoders at once. The lower one has to pass over the upper part's entropy code, which
// is the slower the more bytes there are to a pixel, so it gets the smaller part.
typedef struct {
    Bytes file;
    const Frame *frame;
    int split_row;
} Halves;

static int choose_split_row(const Decoder *decoder, Bytes file) {
    enum { LEAST_PIXELS = 1 << 20, ROW_STEP = 16 };
    static const double LEAST_SKIP_COST = 0.25, SKIP_COST_PER_BYTE = 1.1, MOST_SKIP_COST = 0.8; // of decoding a pixel
    const struct jpeg_decompress_struct *codec = &decoder->codec;
    double pixels = (double)codec->output_width * codec->output_height;
    double skip_cost = LEAST_SKIP_COST + SKIP_COST_PER_BYTE * (double)file.size / pixels;
    bool is_one_pass = !codec->progressive_mode && codec->comps_in_scan == codec->num_components;
    if (!is_one_pass || codec->scale_denom > 1 || pixels < LEAST_PIXELS || skip_cost > MOST_SKIP_COST)
        return 0;
    return (int)(codec->output_height / (2 - skip_cost)) / ROW_STEP * ROW_STEP;
}

static bool read_half(void *context, int is_lower, Error *error) {
    const Halves *halves = context;
    Decoder decoder = {0};
    decoder.codec.err = jpg_trap(&decoder.trap, false, error);
    int top = is_lower ? halves->split_row : 0, bottom = is_lower ? halves->frame->height : halves->split_row;
    bool ok = try_header(&decoder, halves->file) && try_rows(&decoder, halves->frame, top, bottom);
    close_decoder(&decoder);
    return ok;
}

static bool read_pixels(Decoder *decoder, Bytes file, bool lenient, Frame *frame, Error *error) {
    j_decompress_ptr codec = &decoder->codec;
    if (!frame_shape(frame, codec->output_width, codec->output_height, codec->out_color_components, error))
        return false;
    Halves halves = {file, frame, choose_split_row(decoder, file)};
    if (halves.split_row > 0 && !lenient && pool_threads() > 1)
        return pool_try(2, read_half, &halves, error);
    return try_rows(decoder, frame, 0, frame->height);
}

static bool decode_to_fit(Bytes file, bool lenient, Size fit, Frame *frame, Error *error) {
    Decoder decoder = {.fit = fit};
    decoder.codec.err = jpg_trap(&decoder.trap, lenient, error);
    bool ok = try_header(&decoder, file) && read_pixels(&decoder, file, lenient, frame, error);
    Bytes profile = {decoder.profile, decoder.profile_size};
    if (ok && frame->channels == 4)
        metadata_cmyk_to_srgb(frame, profile, decoder.codec.saw_Adobe_marker);
    else if (ok)
        metadata_to_srgb(frame, profile);
    close_decoder(&decoder);
    return ok && frame_orient(frame, decoder.orientation, error) &&
           resample_in_place(frame, decoder.fitted, RESAMPLE_SHARP, error);
}

bool jpg_decode(const uint8_t *bytes, size_t size, bool lenient, Frame *frame, Error *error) {
    return decode_to_fit((Bytes){bytes, size}, lenient, (Size){0}, frame, error);
}

bool jpg_is_plain(const uint8_t *bytes, size_t size) {
    Decoder decoder = {0};
    Error ignored;
    decoder.codec.err = jpg_trap(&decoder.trap, false, &ignored);
    bool plain = try_header(&decoder, (Bytes){bytes, size}) && decoder.orientation == 1 &&
                 (decoder.codec.jpeg_color_space == JCS_YCbCr || decoder.codec.jpeg_color_space == JCS_GRAYSCALE) &&
                 !metadata_needs_conversion((Bytes){decoder.profile, decoder.profile_size});
    close_decoder(&decoder);
    return plain;
}

static bool decode_packet(Packet *packet, Error *error) {
    return decode_to_fit((Bytes){packet->bytes.data, packet->bytes.size}, packet->lenient, packet->fit, &packet->frame,
                         error);
}

const ImageReader reader_jpeg = {
    .read = jpg_split, .decode = decode_packet, .more = jpg_split_more, .close = jpg_split_close};
