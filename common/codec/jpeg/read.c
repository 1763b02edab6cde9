#include "base/maths.h"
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

static bool read_pixels(Decoder *decoder, Frame *frame, Error *error) {
    enum { ROWS_AT_ONCE = 16 };
    j_decompress_ptr codec = &decoder->codec;
    bool ink = codec->num_components == 4;
    codec->out_color_space = ink ? JCS_CMYK : JCS_RGB;
    choose_scale(decoder);
    if (!frame_shape(frame, codec->output_width, codec->output_height, ink ? 4 : 3, error))
        return false;
    jpeg_start_decompress(codec);
    for (int y; (y = (int)codec->output_scanline) < frame->height;) {
        JSAMPROW rows[ROWS_AT_ONCE];
        int count = min_int(ROWS_AT_ONCE, frame->height - y);
        for (int i = 0; i < count; i++)
            rows[i] = frame_row(frame, y + i);
        jpeg_read_scanlines(codec, rows, (JDIMENSION)count);
    }
    return true;
}

// Reads the header, and the pixels too if there is a frame to put them in.
static bool run_decoder(Decoder *decoder, Bytes file, Frame *frame, Error *error) {
    if (setjmp(decoder->trap.escape))
        return false;
    read_header(decoder, file.data, file.size);
    return !frame || read_pixels(decoder, frame, error);
}

static bool decode_to_fit(Bytes file, bool lenient, Size fit, Frame *frame, Error *error) {
    Decoder decoder = {.fit = fit};
    decoder.codec.err = jpg_trap(&decoder.trap, lenient, error);
    bool ok = run_decoder(&decoder, file, frame, error);
    Bytes profile = {decoder.profile, decoder.profile_size};
    if (ok && frame->channels == 4)
        metadata_cmyk_to_srgb(frame, profile, decoder.codec.saw_Adobe_marker);
    else if (ok)
        metadata_to_srgb(frame, profile);
    jpeg_destroy_decompress(&decoder.codec);
    free(decoder.profile);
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
    bool plain = run_decoder(&decoder, (Bytes){bytes, size}, NULL, &ignored) && decoder.orientation == 1 &&
                 (decoder.codec.jpeg_color_space == JCS_YCbCr || decoder.codec.jpeg_color_space == JCS_GRAYSCALE) &&
                 !metadata_needs_conversion((Bytes){decoder.profile, decoder.profile_size});
    jpeg_destroy_decompress(&decoder.codec);
    free(decoder.profile);
    return plain;
}

static bool decode_packet(Packet *packet, Error *error) {
    return decode_to_fit((Bytes){packet->bytes.data, packet->bytes.size}, packet->lenient, packet->fit, &packet->frame,
                         error);
}

const ImageReader reader_jpeg = {
    .read = jpg_split, .decode = decode_packet, .more = jpg_split_more, .close = jpg_split_close};
