#include "image/blend_kernel.h"

#include "image/pixels.h"

SIMD_INLINE f32x8 share_at(const BlendJob *job, int x, int y) {
    f32x8 share = f32x8_all(job->amount);
    if (job->matte)
        share *= f32x8_from(i32x8_load_bytes(job->matte + (size_t)y * job->matte_stride + x)) / 255;
    return share;
}

void KERNEL(blend_fade_rows)(void *context, int first_row, int end_row) {
    const BlendJob *job = context;
    int width = job->base->width, channels = job->top->channels;
    for (int y = first_row; y < end_row; y++) {
        for (int x = 0; x < width; x += LANES) {
            f32x8 share = share_at(job, x, y);
            i32x8 base = pixels_load(frame_pixel(job->base, x, y), job->base->channels);
            Pixels from = pixels_unpack(base);
            Pixels to = pixels_unpack(pixels_load_exactly(frame_pixel(job->top, x, y), channels, width - x));
            Pixels mixed =
                channels == 4
                    ? pixels_unpremultiply(pixels_mix(pixels_premultiply(from), pixels_premultiply(to), share))
                    : pixels_mix(from, to, share);
            pixels_store(frame_pixel(job->top, x, y), channels, width - x,
                         i32x8_select(share == 0, base, pixels_pack(mixed)));
        }
    }
}

SIMD_INLINE f32x8 screen(f32x8 base, f32x8 top) {
    return base + top - base * top * (1 / 255.0f);
}

// The W3C's B(Cb, Cs), on the scale 0..255.
SIMD_INLINE f32x8 blend_levels(BlendMode mode, f32x8 base, f32x8 top) {
    switch (mode) {
    case BLEND_ADD:
        return f32x8_min(base + top, f32x8_all(255));
    case BLEND_SCREEN:
        return screen(base, top);
    case BLEND_MULTIPLY:
        return base * top * (1 / 255.0f);
    case BLEND_OVERLAY:
        return f32x8_select(base <= 127.5f, base * top * (2 / 255.0f), screen(2 * base - 255, top));
    case BLEND_DIFFERENCE:
        return f32x8_abs(base - top);
    case BLEND_LIGHTEN:
        return f32x8_max(base, top);
    case BLEND_DARKEN:
        return f32x8_min(base, top);
    default:
        return top;
    }
}

// Where the base is clear, the top keeps its own colour. The result is then laid on with the operator source-over.
SIMD_INLINE Pixels composite(BlendMode mode, Pixels base, Pixels top, f32x8 cover, int channels) {
    Pixels blended = {blend_levels(mode, base.r, top.r), blend_levels(mode, base.g, top.g),
                      blend_levels(mode, base.b, top.b), top.a};
    if (channels == 3)
        return pixels_mix(base, blended, cover);
    f32x8 alpha = base.a + (255 - base.a) * cover;
    blended = pixels_mix(top, blended, base.a * (1 / 255.0f));
    Pixels result = pixels_mix(base, blended, 255 * cover / f32x8_max(alpha, f32x8_all(1e-3f)));
    result.a = alpha;
    return result;
}

SIMD_INLINE void lay_row(const BlendJob *job, int y, int channels) {
    const int width = job->base->width, top_channels = job->top->channels;
    const BlendMode mode = job->mode;
    uint8_t *to = frame_row(job->base, y);
    const uint8_t *from = frame_row(job->top, y);
    for (int x = 0; x < width; x += LANES, to += LANES * channels, from += LANES * top_channels) {
        Pixels top = pixels_unpack(pixels_load(from, top_channels));
        f32x8 cover = share_at(job, x, y) * top.a * (1 / 255.0f);
        if (!i32x8_any(cover > 0))
            continue;
        Pixels base = pixels_unpack(pixels_load_exactly(to, channels, width - x));
        pixels_store(to, channels, width - x, pixels_pack(composite(mode, base, top, cover, channels)));
    }
}

void KERNEL(blend_over_rows)(void *context, int first_row, int end_row) {
    const BlendJob *job = context;
    for (int y = first_row; y < end_row; y++) {
        if (job->base->channels == 4)
            lay_row(job, y, 4);
        else
            lay_row(job, y, 3);
    }
}
