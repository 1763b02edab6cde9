#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "codec/metadata_exif.h"
#include "codec/png/bare.h"
#include "codec/png/filter_kernel.h"
#include "codec/png/grey.h"
#include "codec/writer.h"
#include "image/color/indexed.h"

#include <endian.h>
#include <isa-l/igzip_lib.h>
#include <png.h>
#include <zlib.h>

// The fast way filters every row with Paeth and deflates bands of rows apart. Each band ends on a byte boundary, so one
// after another they are one zlib stream.
enum { BAND_BYTES = 1 << 19, ZLIB_HEAD_BYTES = 2, ZLIB_TAIL_BYTES = 4 };
static const double INCHES_A_METRE = 1 / 0.0254;

typedef struct {
    Buffer deflated;
    uint32_t adler;
    size_t raw_size;
} Band;

typedef struct {
    const Frame *frame;
    Encoding *encoding;
    Band *bands; // NULL where libpng compresses
    int band_count, band_rows;
    Buffer exif;
    IndexedFrame indexed; // empty unless the file has a palette
    Error *error;
} Encoder;

static bool deflate_band(void *context, int index, Error *error) {
    const Encoder *encoder = context;
    const Frame *frame = encoder->frame;
    Band *band = &encoder->bands[index];
    int top = index * encoder->band_rows, rows = min_int(encoder->band_rows, frame->height - top);
    bool last = index == encoder->band_count - 1;
    band->raw_size = (frame_row_bytes(frame) + 1) * (size_t)rows;
    size_t room = band->raw_size + band->raw_size / 8 + 1024;
    uint8_t *work = memory_array(ISAL_DEF_LVL1_DEFAULT + band->raw_size + room, 1, error);
    if (!work)
        return false;
    uint8_t *raw = work + ISAL_DEF_LVL1_DEFAULT, *packed = raw + band->raw_size;
    for (int y = 0; y < rows; y++) {
        uint8_t *row = raw + (frame_row_bytes(frame) + 1) * (size_t)y;
        row[0] = PNG_FILTER_VALUE_PAETH;
        DISPATCH(filter_paeth_row)(row + 1, frame, top + y);
    }
    band->adler = isal_adler32(1, raw, band->raw_size);

    // In a stream with no history, ISA-L 2.30 hashes the stream's own address, so the bytes vary from run to run.
    // The band's first byte goes out as a stored block, and is the history of the rest.
    const uint8_t stored[] = {0x00, 0x01, 0x00, 0xfe, 0xff, raw[0]}; // not final, length 1, its complement
    struct isal_zstream stream = {0}; // ISA-L reads fields that its init leaves alone, and they change the bytes
    isal_deflate_init(&stream);
    stream.level = 1;
    stream.level_buf = work;
    stream.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream.next_in = raw + 1;
    stream.avail_in = (uint32_t)band->raw_size - 1;
    stream.next_out = packed;
    stream.avail_out = (uint32_t)room;
    stream.end_of_stream = last;
    stream.flush = last ? NO_FLUSH : FULL_FLUSH;
    bool deflated =
        isal_deflate_set_dict(&stream, raw, 1) == COMP_OK && isal_deflate(&stream) == COMP_OK && stream.avail_out > 0;
    bool ok = deflated ? buffer_append(&band->deflated, stored, sizeof stored, error) &&
                             buffer_append(&band->deflated, packed, stream.total_out, error)
                       : FAIL(error, "PNG compression failed");
    free(work);
    return ok;
}

static void write_bands(png_structp png, const Encoder *encoder) {
    uLong adler = 1;
    for (int i = 0; i < encoder->band_count; i++) {
        const Band *band = &encoder->bands[i];
        size_t head = i == 0 ? ZLIB_HEAD_BYTES : 0, tail = i == encoder->band_count - 1 ? ZLIB_TAIL_BYTES : 0;
        png_byte checksum[ZLIB_TAIL_BYTES];
        adler = adler32_combine(adler, band->adler, (z_off_t)band->raw_size);
        png_save_uint_32(checksum, (png_uint_32)adler);
        png_write_chunk_start(png, (png_const_bytep) "IDAT", (png_uint_32)(head + band->deflated.size + tail));
        png_write_chunk_data(png, (png_const_bytep) "\x78\x01", head);
        png_write_chunk_data(png, band->deflated.data, band->deflated.size);
        png_write_chunk_data(png, checksum, tail);
        png_write_chunk_end(png);
    }
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

static void append_bytes(png_structp png, png_bytep bytes, size_t size) {
    Encoder *encoder = png_get_io_ptr(png);
    if (!buffer_append(&encoder->encoding->bytes, bytes, size, encoder->error))
        png_longjmp(png, 1);
}

static void flush_nothing(png_structp png) {
    (void)png;
}

static void escape(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), ERROR_FAILURE, "cannot write PNG: %s", message);
    png_longjmp(png, 1);
}

static void set_palette(png_structp png, png_infop info, const IndexedFrame *indexed) {
    png_color colors[INDEXED_MAX_COLORS] = {0};
    png_byte alphas[INDEXED_MAX_COLORS];
    bool has_alpha = false;
    for (int i = 0; i < indexed->count; i++) {
        Color color = indexed->colors[i];
        colors[i] = (png_color){color.r, color.g, color.b};
        alphas[i] = color.a;
        has_alpha |= color.a < 255;
    }
    png_set_PLTE(png, info, colors, indexed->count);
    if (has_alpha)
        png_set_tRNS(png, info, alphas, indexed->count, NULL);
}

static void set_header(png_structp png, png_infop info, const Encoder *encoder) {
    const Frame *frame = encoder->frame;
    const WriteOptions *options = &encoder->encoding->options;
    int type = frame->channels == 4 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
    int depth = options->is_16_bit ? 16 : 8;
    if (encoder->indexed.indices) {
        type = PNG_COLOR_TYPE_PALETTE;
        while (depth > 1 && encoder->indexed.count <= 1 << depth / 2)
            depth /= 2;
    }
    png_set_IHDR(png, info, (png_uint_32)frame->width, (png_uint_32)frame->height, depth, type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (encoder->indexed.indices)
        set_palette(png, info, &encoder->indexed);
    png_uint_32 density = (png_uint_32)lround(options->dpi * INCHES_A_METRE);
    if (density > 0)
        png_set_pHYs(png, info, density, density, PNG_RESOLUTION_METER);
}

// The slow way, for what the bands cannot hold, and for the smallest file.
static void write_rows(png_structp png, const Encoder *encoder) {
    const WriteOptions *options = &encoder->encoding->options;
    const Frame *frame = encoder->frame;
    const uint8_t *rows = frame->pixels;
    size_t stride = frame_row_bytes(frame);
    if (encoder->indexed.indices) {
        png_set_packing(png);
        rows = encoder->indexed.indices;
        stride = (size_t)frame->width;
    } else if (options->is_16_bit) {
        if (BYTE_ORDER == LITTLE_ENDIAN)
            png_set_swap(png);
        rows = writer_deep_samples(frame, encoder->encoding);
        stride *= sizeof(uint16_t);
    }
    png_set_compression_level(png, options->small ? Z_BEST_COMPRESSION : Z_BEST_SPEED);
    for (int y = 0; y < frame->height; y++)
        png_write_row(png, rows + stride * (size_t)y);
    png_write_end(png, NULL);
}

static bool is_bare(const WriteOptions *options) {
    return options->is_for_our_reader && !options->is_16_bit;
}

static void write_bare_end(png_structp png) {
    png_write_chunk(png, (png_const_bytep) "IDAT", NULL, 0);
    png_write_chunk(png, (png_const_bytep)PNG_BARE_CHUNK, NULL, 0);
}

static void write_file(png_structp png, png_infop info, Encoder *encoder) {
    png_set_write_fn(png, encoder, append_bytes, flush_nothing);
    set_header(png, info, encoder);
    if (frame_extras(encoder->frame)->comment.size)
        png_set_text(png, info,
                     &(png_text){.compression = PNG_TEXT_COMPRESSION_NONE,
                                 .key = "Comment",
                                 .text = (char *)frame_extras(encoder->frame)->comment.data},
                     1);
    png_write_info(png, info);
    if (encoder->exif.size > 0)
        png_write_chunk(png, (png_const_bytep) "eXIf", encoder->exif.data + EXIF_MARK_BYTES,
                        encoder->exif.size - EXIF_MARK_BYTES);
    if (is_bare(&encoder->encoding->options))
        write_bare_end(png);
    else if (encoder->bands)
        write_bands(png, encoder);
    else
        write_rows(png, encoder);
}

static bool try_file(png_structp png, png_infop info, Encoder *encoder) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_file(png, info, encoder);
    return true;
}

static bool deflate_bands(Encoder *encoder, Error *error) {
    const Frame *frame = encoder->frame;
    encoder->band_rows = divide_up(BAND_BYTES, (int)frame_row_bytes(frame));
    encoder->band_count = divide_up(frame->height, encoder->band_rows);
    encoder->bands = memory_zeroed((size_t)encoder->band_count, sizeof(Band), error);
    if (!encoder->bands || !pool_try(encoder->band_count, deflate_band, encoder, error))
        return false;
    size_t total = 0;
    for (int i = 0; i < encoder->band_count; i++)
        total += encoder->bands[i].deflated.size + 64;
    return buffer_reserve(&encoder->encoding->bytes, total, error);
}

static bool prepare(Encoder *encoder, Error *error) {
    const WriteOptions *options = &encoder->encoding->options;
    if (!exif_write_provenance(&options->provenance, &encoder->exif, error))
        return false;
    if (is_bare(options))
        return true;
    if (options->is_indexed && !options->is_16_bit && !indexed_from_frame(&encoder->indexed, encoder->frame, error))
        return false;
    return options->small || options->is_16_bit || encoder->indexed.indices || deflate_bands(encoder, error);
}

static bool encode(Frame *frame, Encoding *encoding, Error *error) {
    Encoder encoder = {frame, encoding, .error = error};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, escape, NULL);
    png_infop info = png_create_info_struct(png);
    bool ok = info ? prepare(&encoder, error) && try_file(png, info, &encoder) : FAIL(error, "out of memory");
    png_destroy_write_struct(&png, &info);
    for (int i = 0; encoder.bands && i < encoder.band_count; i++)
        buffer_free(&encoder.bands[i].deflated);
    free(encoder.bands);
    free(encoder.indexed.indices);
    buffer_free(&encoder.exif);
    return ok;
}

static bool try_grey(png_structp png, png_infop info, const GreyPicture *picture) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_uint_32 density = (png_uint_32)lround(picture->dpi * INCHES_A_METRE);
    png_set_IHDR(png, info, (png_uint_32)picture->size.width, (png_uint_32)picture->size.height, 8, PNG_COLOR_TYPE_GRAY,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_pHYs(png, info, density, density, PNG_RESOLUTION_METER);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_write_info(png, info);
    for (int y = 0; y < picture->size.height; y++)
        png_write_row(png, picture->levels + (size_t)y * (size_t)picture->size.width);
    png_write_end(png, NULL);
    return true;
}

bool png_encode_grey(const GreyPicture *picture, Buffer *file, Error *error) {
    Encoding encoding = {.bytes = *file};
    Encoder encoder = {.encoding = &encoding, .error = error};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, escape, NULL);
    png_infop info = png_create_info_struct(png);
    if (info)
        png_set_write_fn(png, &encoder, append_bytes, flush_nothing);
    bool ok = info ? try_grey(png, info, picture) : FAIL(error, "out of memory");
    png_destroy_write_struct(&png, &info);
    *file = encoding.bytes;
    return ok;
}

static bool write_frame(ImageOutput *output, const Frame *frame, const Encoding *encoding, Error *error) {
    if (!writer_copy_bytes(output, frame, encoding, error))
        return false;
    return !is_bare(&encoding->options) || sink_write(&output->sink, frame->pixels, frame_bytes(frame), error);
}

const ImageWriter writer_png = {.encode = encode, .write = write_frame};
