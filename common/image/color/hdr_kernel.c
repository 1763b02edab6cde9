#include "image/color/hdr_kernel.h"

#include "image/pixels.h"

typedef uint16_t u16x8 __attribute__((vector_size(16)));

static const float RED_SHARE = 0.2627f, GREEN_SHARE = 0.6780f, BLUE_SHARE = 0.0593f;

// Light is untouched up to the knee, and reaches full white at 1,000 nits.
static const float KNEE = 0.5f, PEAK = 1000 / 203.0f;

SIMD_INLINE f32x8 load_samples(const HdrPicture *picture, int plane, int x, int y) {
    int shift_x = plane ? picture->shift_x : 0;
    int row = plane ? y >> picture->shift_y : y;
    u16x8 samples;
    memcpy(&samples, picture->planes[plane] + picture->strides[plane] * (size_t)row + 2 * (size_t)(x >> shift_x),
           sizeof samples);
    if (shift_x)
        samples = __builtin_shufflevector(samples, samples, 0, 0, 1, 1, 2, 2, 3, 3);
    return f32x8_from(__builtin_convertvector(samples, i32x8));
}

SIMD_INLINE f32x8 look_up(const float *table, f32x8 x) {
    return f32x8_gather(table, i32x8_from(f32x8_clamp(x, 0, 1) * (float)(HDR_STEPS - 1) + 0.5f));
}

// R', G' and B', from 0 to 1.
SIMD_INLINE Pixels load_signal(const HdrPicture *picture, int x, int y) {
    float step = (float)(1 << (picture->depth - 8));
    float full = (float)((1 << picture->depth) - 1);
    f32x8 first = load_samples(picture, 0, x, y);
    f32x8 second = load_samples(picture, 1, x, y);
    f32x8 third = load_samples(picture, 2, x, y);
    if (picture->is_rgb)
        return (Pixels){first * (1 / full), second * (1 / full), third * (1 / full), {0}};
    f32x8 luma = picture->full_range ? first * (1 / full) : (first - 16 * step) * (1 / (219 * step));
    float chroma_gain = 1 / (picture->full_range ? full : 224 * step);
    f32x8 blue = (second - 128 * step) * (chroma_gain * 2 * (1 - BLUE_SHARE));
    f32x8 red = (third - 128 * step) * (chroma_gain * 2 * (1 - RED_SHARE));
    return (Pixels){
        luma + red, luma - red * (RED_SHARE / GREEN_SHARE) - blue * (BLUE_SHARE / GREEN_SHARE), luma + blue, {0}};
}

SIMD_INLINE Pixels scaled(Pixels p, f32x8 gain) {
    return (Pixels){p.r * gain, p.g * gain, p.b * gain, {0}};
}

SIMD_INLINE Pixels to_light(const HdrJob *job, Pixels signal) {
    const float *curve = job->tables->to_light[job->picture->curve];
    Pixels p = {look_up(curve, signal.r), look_up(curve, signal.g), look_up(curve, signal.b), {0}};
    if (job->picture->curve == HDR_HLG)
        p = scaled(p,
                   look_up(job->tables->hlg_gain, f32x8_sqrt(RED_SHARE * p.r + GREEN_SHARE * p.g + BLUE_SHARE * p.b)));
    if (!job->picture->is_wide)
        return p;
    return (Pixels){1.6605f * p.r - 0.5876f * p.g - 0.0728f * p.b,
                    -0.1246f * p.r + 1.1329f * p.g - 0.0083f * p.b,
                    -0.0182f * p.r - 0.1006f * p.g + 1.1187f * p.b,
                    {0}};
}

// The brightest channel follows a hyperbola that leaves the knee with a slope of 1; the others keep their ratios to it.
SIMD_INLINE Pixels roll_off(Pixels p) {
    f32x8 brightest = f32x8_max(f32x8_max(p.r, p.g), f32x8_max(p.b, f32x8_all(KNEE)));
    f32x8 over = f32x8_min(brightest, f32x8_all(PEAK)) - KNEE;
    f32x8 bend = 1 + over * (1 / (1 - KNEE) - 1 / (PEAK - KNEE));
    return scaled(p, (KNEE * bend + over) / (bend * brightest));
}

SIMD_INLINE f32x8 to_level(const HdrJob *job, f32x8 light) {
    return look_up(job->tables->to_level, f32x8_sqrt(f32x8_max(light, f32x8_all(0))));
}

void KERNEL(hdr_map_rows)(void *context, int top, int bottom) {
    const HdrJob *job = context;
    const Frame *frame = job->frame;
    for (int y = top; y < bottom; y++) {
        for (int x = 0; x < frame->width; x += LANES) {
            Pixels p = roll_off(to_light(job, load_signal(job->picture, x, y)));
            p = (Pixels){to_level(job, p.r), to_level(job, p.g), to_level(job, p.b), f32x8_all(255)};
            pixels_store(frame_pixel(frame, x, y), frame->channels, frame->width - x, pixels_pack(p));
        }
    }
}
