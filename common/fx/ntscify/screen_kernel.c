#include "fx/ntscify/screen_kernel.h"

#include "base/maths.h"
#include "fx/ntscify/bilinear.h"

#define FULL_BULGE 0.16f

// A cosine in the levels has a second harmonic in light, which pixels can hold from this pitch up.
#define COARSE_PITCH 4.0f
#define FINE_LINE_DEPTH 0.6f // the most, for finer lines

// How far middle tones are raised to make up for the light that is lost, and how far white floods the mask.
#define SCANLINE_BOOST 0.55f
#define MASK_BOOST 0.35f
#define MASK_FLOOD 0.5f

// A row is drawn in runs, each stage over a whole run, so that the processor can overlap many vectors' work.
// Glow is so smooth that it is looked up once for each vector, and once more for the end of the last.
enum { RUN_VECTORS = 31, RUN_PIXELS = RUN_VECTORS * LANES };

typedef struct {
    int row, left, vectors;
    f32x8 x[RUN_VECTORS], y[RUN_VECTORS]; // in `from`
    f32x8 on_tube[RUN_VECTORS];           // how much of each pixel is
    f32x8 gap[RUN_VECTORS];               // 0 in the middle of a scanline, and 1 between two
    i32x8 colors[RUN_VECTORS];
    float glow[3][RUN_VECTORS + 1]; // the share of the way to white
} ScreenRun;

// Moves a place on the glass to the place in the picture that shows there; the middles of the edges stay put.
// Returns how much of the pixel lies on the tube.
SIMD_INLINE f32x8 bend(const ScreenJob *job, f32x8 *x, f32x8 *y) {
    float half_width = (float)job->to.width / 2, half_height = (float)job->to.height / 2;
    float bulge = FULL_BULGE * (float)job->screen.curve;
    f32x8 across = *x - half_width, down = *y - half_height;
    f32x8 spread = across * across * (bulge / (1 + bulge) / (half_width * half_width)) +
                   (down * down * (bulge / (half_height * half_height)) + 1) * (1 / (1 + bulge));
    across *= spread;
    down *= spread;
    *x = across + half_width;
    *y = down + half_height;
    return f32x8_clamp(f32x8_min(half_width + 0.5f - f32x8_abs(across), half_height + 0.5f - f32x8_abs(down)), 0, 1);
}

// sin^2 of half a turn for each line, within 0.004, from the distance to the line's middle in -0.5..0.5.
SIMD_INLINE f32x8 gap_at(f32x8 off_middle) {
    f32x8 square = off_middle * off_middle;
    return square * (9.8404f + square * (-31.434f + square * 32.29f));
}

SIMD_INLINE void place_run(const ScreenJob *job, ScreenRun *run) {
    float lines_per_pixel = 1 / job->pitch;
    bool has_lines = job->from.height < job->to.height;
    // Each row of `from` is held across its scanline, and gives way to the next within the gap.
    float steepness = fmaxf(job->pitch / 2, 1);
    // Fine lines cannot bend without beating against the pixels. At a pitch of 2 they are centred on a row of them.
    bool is_fine = job->pitch < COARSE_PITCH;
    float flat_line = ((float)run->row + (job->pitch == 2 ? 1 : 0.5f)) * lines_per_pixel;
    for (int i = 0; i < run->vectors; i++) {
        f32x8 x = f32x8_from(LANE_INDEX + (run->left + i * LANES)) + 0.5f, y = f32x8_all((float)run->row + 0.5f);
        run->on_tube[i] = job->screen.curve > 0 ? bend(job, &x, &y) : f32x8_all(1);
        f32x8 line = y * lines_per_pixel, border = f32x8_floor(line + 0.5f);
        f32x8 phase = is_fine ? f32x8_all(flat_line) : line;
        run->gap[i] = gap_at(phase - f32x8_floor(phase) - 0.5f);
        run->x[i] = x;
        run->y[i] = has_lines ? border + f32x8_clamp((line - border) * steepness, -0.5f, 0.5f) : y;
    }
}

SIMD_INLINE void find_glow(const ScreenJob *job, ScreenRun *run) {
    // Squaring makes bright areas glow the most.
    float gain = (float)job->screen.glow / (255 * 255);
    for (int i = 0; i <= run->vectors; i += LANES) {
        f32x8 x = f32x8_from((LANE_INDEX + i) * LANES + run->left) + 0.5f, y = f32x8_all((float)run->row + 0.5f);
        bend(job, &x, &y);
        Pixels halo = pixels_unpack(bilinear_rgb(&job->halo, x * ((float)job->halo.width / (float)job->to.width),
                                                 y * ((float)job->halo.height / (float)job->to.height)));
        f32x8_store(run->glow[0] + i, halo.r * halo.r * gain);
        f32x8_store(run->glow[1] + i, halo.g * halo.g * gain);
        f32x8_store(run->glow[2] + i, halo.b * halo.b * gain);
    }
}

// The share of its peak level that a scanline has here. A bright beam is wider, so its gaps are shallower.
SIMD_INLINE f32x8 beam_gain(const ScreenJob *job, f32x8 brightness, f32x8 gap) {
    f32x8 depth = (float)job->screen.scanlines - brightness * (float)(job->screen.scanlines * job->screen.beam);
    if (job->pitch >= COARSE_PITCH)
        return 1 - depth * gap;
    // A pure cosine in light, which is about the square of the level.
    depth *= FINE_LINE_DEPTH;
    return f32x8_sqrt(1 - depth * (2 - depth) * gap);
}

// No level is ever clipped, as that would add harmonics.
SIMD_INLINE void shade_run(const ScreenJob *job, const ScreenRun *run, int channels) {
    float boost = SCANLINE_BOOST * (float)job->screen.scanlines + (job->mask ? MASK_BOOST : 0);
    int mask_width = job->mask_size.width, mask_x = job->mask ? run->left % mask_width : 0;
    const float *mask = job->mask ? job->mask + run->row % job->mask_size.height * 3 * mask_width : NULL;
    f32x8 along = f32x8_from(LANE_INDEX) / (float)LANES;
    for (int i = 0; i < run->vectors; i++) {
        Pixels p = pixels_unpack(run->colors[i]);
        f32x8 levels[3] = {p.r, p.g, p.b};
        f32x8 brightness = f32x8_max(f32x8_max(p.r, p.g), p.b) * (1 / 255.0f);
        f32x8 gain = beam_gain(job, brightness, run->gap[i]) * (1 + boost - brightness * boost);
        f32x8 mask_share = 1 - brightness * MASK_FLOOD;
        i32x8 packed = channels == 4 ? (i32x8)((u32x8)f32x8_to_byte(p.a * run->on_tube[i]) << 24) : i32x8_all(0);
#pragma GCC unroll 3
        for (int c = 0; c < 3; c++) {
            f32x8 level = levels[c] * gain;
            if (mask)
                level -= level * mask_share * f32x8_load(mask + c * mask_width + mask_x);
            if (job->halo.pixels)
                level += (255 - level) * (run->glow[c][i] + along * (run->glow[c][i + 1] - run->glow[c][i]));
            if (channels == 3)
                level *= run->on_tube[i];
            packed |= i32x8_from(level + 0.5f) << 8 * c;
        }
        mask_x = mask_x + LANES < mask_width ? mask_x + LANES : 0;
        int left = run->left + i * LANES;
        pixels_store(frame_pixel(&job->to, left, run->row), channels, job->to.width - left, packed);
    }
}

void KERNEL(screen_rows)(void *screen_job, int top, int bottom) {
    const ScreenJob job = *(const ScreenJob *)screen_job;
    ScreenRun run = {0};
    for (run.row = top; run.row < bottom; run.row++) {
        for (run.left = 0; run.left < job.to.width; run.left += RUN_PIXELS) {
            run.vectors = min_int(divide_up(job.to.width - run.left, LANES), RUN_VECTORS);
            place_run(&job, &run);
            if (job.halo.pixels)
                find_glow(&job, &run);
            if (job.to.channels == 3) {
                for (int i = 0; i < run.vectors; i++)
                    run.colors[i] = bilinear_rgb(&job.from, run.x[i], run.y[i]);
                shade_run(&job, &run, 3);
            } else {
                for (int i = 0; i < run.vectors; i++)
                    run.colors[i] = pixels_pack(pixels_sample(&job.from, run.x[i], run.y[i]));
                shade_run(&job, &run, 4);
            }
        }
    }
}
