#include "modules/tiff/samples.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

static int count_colors(uint16_t photometric) {
    if (photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_MINISWHITE ||
        photometric == PHOTOMETRIC_PALETTE)
        return 1;
    if (photometric == PHOTOMETRIC_RGB)
        return 3;
    return photometric == PHOTOMETRIC_SEPARATED ? 4 : 0;
}

bool samples_find_layout(TIFF *tiff, SampleLayout *layout) {
    uint16_t planar, format, extra_count = 0;
    const uint16_t *extras = NULL;
    *layout = (SampleLayout){.photometric = UINT16_MAX, .alpha = -1};
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &layout->photometric);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &layout->bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &layout->count);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planar);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &format);
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    layout->is_planar = planar == PLANARCONFIG_SEPARATE;
    layout->colors = count_colors(layout->photometric);
    for (int i = extra_count - 1; i >= 0; i--) {
        if (extras[i] == EXTRASAMPLE_UNSPECIFIED || layout->count - extra_count + i < layout->colors)
            continue;
        layout->alpha = layout->count - extra_count + i;
        layout->is_premultiplied = extras[i] == EXTRASAMPLE_ASSOCALPHA;
    }
    bool is_whole_numbers =
        format == SAMPLEFORMAT_UINT && layout->bits <= 16 && 16 % max_int(layout->bits, 1) == 0 && layout->bits > 0;
    return is_whole_numbers && layout->colors > 0 && layout->count >= min_int(layout->colors + 1, 4);
}

// One strip or tile, of all the samples or of one plane's.
typedef struct {
    const uint8_t *bytes;
    size_t stride;
    Rect area;
    int plane;
} SampleBlock;

static unsigned sample_at(const uint8_t *row, size_t index, unsigned bits) {
    if (bits == 16)
        return ((const uint16_t *)row)[index];
    return row[index * bits / 8] >> (8 - bits - index * bits % 8) & ((1u << bits) - 1);
}

// Copies one of a block's samples to every `step`th byte of a picture.
static void copy_sample(const SampleLayout *layout, const SampleBlock *block, int sample, uint8_t *to, int step,
                        int width) {
    if (layout->is_planar && sample != block->plane)
        return;
    size_t first = layout->is_planar ? 0 : (size_t)sample, spacing = layout->is_planar ? 1 : layout->count;
    unsigned full = (1u << layout->bits) - 1;
    for (int y = 0; y < block->area.height; y++) {
        const uint8_t *row = block->bytes + block->stride * (size_t)y;
        uint8_t *at = to + ((size_t)(block->area.y + y) * (size_t)width + (size_t)block->area.x) * (size_t)step;
        for (size_t x = 0; x < (size_t)block->area.width; x++, at += step) {
            unsigned value = sample_at(row, first + x * spacing, layout->bits);
            *at = (uint8_t)(full == 255 ? value : (value * 255 + full / 2) / full);
        }
    }
}

static bool read_block(TIFF *tiff, uint8_t *bytes, const SampleBlock *block) {
    uint32_t x = (uint32_t)block->area.x, y = (uint32_t)block->area.y;
    if (TIFFIsTiled(tiff))
        return TIFFReadTile(tiff, bytes, x, y, 0, (uint16_t)block->plane) >= 0;
    tmsize_t size = (tmsize_t)block->stride * block->area.height;
    return TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, (uint16_t)block->plane), bytes, size) == size;
}

static Size block_size(TIFF *tiff, const Frame *frame) {
    uint32_t width = (uint32_t)frame->width, height = (uint32_t)frame->height;
    if (TIFFIsTiled(tiff))
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &width);
    TIFFGetField(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &height);
    return (Size){(int)clamp(width, 1, frame->width), (int)clamp(height, 1, frame->height)};
}

static bool read_blocks(TIFF *tiff, const SampleLayout *layout, Frame *frame, uint8_t *alpha, bool *is_damaged,
                        Error *error) {
    Size size = block_size(tiff, frame);
    bool is_tiled = TIFFIsTiled(tiff);
    tmsize_t byte_count = is_tiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
    if (byte_count <= 0 || (double)byte_count > 16 * frame_max_pixels + (1 << 24))
        return FAIL(error, "damaged TIFF: its strips or tiles have an impossible size");
    uint8_t *bytes = memory_zeroed((size_t)byte_count, 1, error);
    SampleBlock block = {bytes, (size_t)(is_tiled ? TIFFTileRowSize(tiff) : TIFFScanlineSize(tiff))};
    int planes = layout->is_planar ? max_int(layout->colors, layout->alpha + 1) : 1;
    for (; bytes && block.plane < planes; block.plane++) {
        for (int y = 0; y < frame->height; y += size.height) {
            for (int x = 0; x < frame->width; x += size.width) {
                block.area = frame_clip(frame, (Rect){x, y, size.width, size.height});
                *is_damaged |= !read_block(tiff, bytes, &block);
                for (int c = 0; c < layout->colors; c++)
                    copy_sample(layout, &block, c, frame->pixels + c, 4, frame->width);
                if (layout->alpha >= 0)
                    copy_sample(layout, &block, layout->alpha, alpha, 1, frame->width);
            }
        }
    }
    free(bytes);
    return bytes != NULL;
}

// Turns the first channel, a grey or an index, into three.
static void spread_colors(TIFF *tiff, const SampleLayout *layout, Frame *frame) {
    const uint16_t *map[3];
    bool has_map =
        layout->photometric == PHOTOMETRIC_PALETTE && TIFFGetField(tiff, TIFFTAG_COLORMAP, &map[0], &map[1], &map[2]);
    unsigned full = (1u << layout->bits) - 1;
    for (uint8_t *pixel = frame->pixels; pixel < frame->pixels + frame_bytes(frame); pixel += 4) {
        unsigned level = layout->photometric == PHOTOMETRIC_MINISWHITE ? 255u - pixel[0] : pixel[0];
        for (int c = 0; c < 3; c++)
            pixel[c] = (uint8_t)(has_map ? map[c][(level * full + 127) / 255] >> 8 : level);
    }
}

static void unpremultiply(Frame *frame, int colors, const uint8_t *alpha) {
    for (size_t i = 0; i < frame_bytes(frame) / 4; i++)
        for (uint8_t *level = frame->pixels + 4 * i; alpha[i] > 0 && level < frame->pixels + 4 * i + colors; level++)
            *level = (uint8_t)min_int((*level * 255 + alpha[i] / 2) / alpha[i], 255);
}

bool samples_read(TIFF *tiff, const SampleLayout *layout, Bytes profile, Frame *frame, bool *is_damaged, Error *error) {
    size_t count = frame_bytes(frame) / 4;
    uint8_t *alpha = memory_array(count, 1, error);
    if (!alpha)
        return false;
    memset(alpha, 255, count);
    bool ok = read_blocks(tiff, layout, frame, alpha, is_damaged, error);
    if (ok && layout->is_premultiplied)
        unpremultiply(frame, layout->colors, alpha);
    if (ok && layout->colors == 1)
        spread_colors(tiff, layout, frame);
    if (ok && layout->colors == 4) {
        metadata_cmyk_to_srgb(frame, profile, false);
        ok = frame_add_alpha(frame, error);
    } else if (ok) {
        metadata_to_srgb(frame, profile);
    }
    for (size_t i = 0; ok && i < count; i++)
        frame->pixels[4 * i + 3] = alpha[i];
    free(alpha);
    return ok;
}
