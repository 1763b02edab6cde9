#include "fx/kinetext/smear_kernel.h"

#include "image/pixels.h"

SIMD_INLINE f32x8 mix_pair(i32x8 bytes, f32x8 share) {
    f32x8 first = f32x8_from(bytes & 255);
    return first + (f32x8_from(bytes >> 8 & 255) - first) * share;
}

SIMD_INLINE void add_tap(const Smear *smear, const SmearTap *tap, f32x8 x, float y, int planes, f32x8 sums[4]) {
    f32x8 u = tap->u0 - tap->s * y + tap->c * x, v = tap->v0 + tap->c * y + tap->s * x;
    f32x8 inside = f32x8_min(f32x8_min(u - tap->left, tap->right - u), f32x8_min(v - tap->top, tap->bottom - v));
    if (!i32x8_any(inside > -0.5f))
        return;
    f32x8 weight = f32x8_clamp(inside + 0.5f, 0, 1) * tap->weight;
    u = f32x8_clamp(u, 0, (float)(smear->width - 2));
    v = f32x8_clamp(v, 0, (float)(smear->height - 2));
    i32x8 column = i32x8_from(u), row = i32x8_from(v), offsets = row * smear->width + column;
    f32x8 across = u - f32x8_from(column), down = v - f32x8_from(row);
    for (int plane = 0; plane < planes; plane++) {
        f32x8 above = mix_pair(i32x8_gather(smear->planes[plane], offsets), across);
        f32x8 below = mix_pair(i32x8_gather(smear->planes[plane] + smear->width, offsets), across);
        sums[plane] += (above + (below - above) * down) * weight;
    }
}

SIMD_INLINE void paint_row(const Smear *smear, Frame *frame, int y, int planes) {
    int end = smear->area.x + smear->area.width;
    for (int x = smear->area.x; x < end; x += LANES) {
        f32x8 sums[4] = {0};
        for (int i = 0; i < smear->tap_count; i++)
            add_tap(smear, &smear->taps[i], f32x8_from(LANE_INDEX + x), (float)y, planes, sums);
        if (!i32x8_any(sums[0] > 0))
            continue;
        f32x8 cover = sums[0] * (1 / 255.0f), kept = 1 - cover;
        Pixels paint = {sums[1], sums[2], sums[3]};
        if (planes == 1)
            paint = (Pixels){cover * (float)smear->ink.r, cover * (float)smear->ink.g, cover * (float)smear->ink.b};
        uint8_t *at = frame_pixel(frame, x, y);
        Pixels under = pixels_unpack(pixels_load_exactly(at, frame->channels, end - x));
        if (frame->channels == 4)
            under = pixels_premultiply(under);
        Pixels result = {paint.r + under.r * kept, paint.g + under.g * kept, paint.b + under.b * kept,
                         sums[0] + under.a * kept};
        pixels_store(at, frame->channels, end - x,
                     pixels_pack(frame->channels == 4 ? pixels_unpremultiply(result) : result));
    }
}

void KERNEL(smear_paint_row)(const Smear *smear, Frame *frame, int y) {
    if (smear->plane_count == 1)
        paint_row(smear, frame, y, 1);
    else
        paint_row(smear, frame, y, 4);
}
