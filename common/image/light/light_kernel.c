#include "image/light/light_kernel.h"

#include "base/maths.h"
#include "image/light/light_pixels.h"

enum { RUN_GROUPS = 16 };
// Taken off at each fade, so that light ends at zero and never among the slow subnormal numbers.
static const float FADE_FLOOR = 1e-12f;

void KERNEL(light_scale)(float *samples, size_t count, float keep) {
    for (float *end = samples + count; samples < end; samples += LANES)
        f32x8_store(samples, f32x8_max(f32x8_load(samples) * keep - FADE_FLOOR, f32x8_all(0)));
}

void KERNEL(light_measure_cells)(const Light *light, int top, int bottom) {
    size_t plane = (size_t)light->cells.width * (size_t)light->cells.height;
    float *means = light->means + (size_t)(top / LIGHT_CELL) * (size_t)light->cells.width;
    for (int cell = 0; cell < light->cells.width; cell++) {
        f32x8 sum = {0};
        for (int y = top; y < bottom; y++) {
            const float *at = light_row(light, y) + 4 * LIGHT_CELL * cell;
            sum += (f32x8_load(at) + f32x8_load(at + 8)) + (f32x8_load(at + 16) + f32x8_load(at + 24));
        }
        for (int c = 0; c < 3; c++)
            means[plane * c + cell] = (sum[c] + sum[c + 4]) * (1.0f / (LIGHT_CELL * LIGHT_CELL));
    }
}

// The glow is enlarged by a quadratic B-spline: three cells' weights at `t`, 0..1 across the middle one.
SIMD_INLINE f32x8 spline(const float cells[3], f32x8 t) {
    f32x8 before = 0.5f * (1 - t) * (1 - t), after = 0.5f * t * t;
    return cells[0] * before + cells[1] * (1 - before - after) + cells[2] * after;
}

static void fill_glow_lines(const Light *light, int y, float *lines) {
    int width = light->cells.width, row = y / LIGHT_CELL;
    float t = ((float)(y % LIGHT_CELL) + 0.5f) / LIGHT_CELL, before = 0.5f * (1 - t) * (1 - t), after = 0.5f * t * t;
    for (int c = 0; c < 3; c++, lines += width + 2) {
        const float *middle = light->glow + ((size_t)c * light->cells.height + row) * width;
        const float *above = row > 0 ? middle - width : middle;
        const float *below = row + 1 < light->cells.height ? middle + width : middle;
        for (int x = 0; x < width; x++)
            lines[x + 1] = above[x] * before + middle[x] * (1 - before - after) + below[x] * after;
        lines[0] = lines[1];
        lines[width + 1] = lines[width];
    }
}

// Film's 1 - exp(-light), near enough, as a level.
SIMD_INLINE f32x8 tone(f32x8 light) {
    f32x8 grown = f32x8_min(light + 0.5f * light * light, f32x8_all(LIGHT_WHITE));
    return f32x8_sqrt(grown / (1 + grown));
}

SIMD_INLINE Pixels to_levels(Pixels p, LightBlend blend) {
    if (blend == LIGHT_ADD) {
        f32x8 spill = f32x8_max(p.r + p.g + p.b - LIGHT_SPILL_KNEE, f32x8_all(0)) * LIGHT_SPILL;
        p = (Pixels){tone(p.r + spill), tone(p.g + spill), tone(p.b + spill), {0}};
    } else {
        p = (Pixels){f32x8_clamp(p.r, 0, 1), f32x8_clamp(p.g, 0, 1), f32x8_clamp(p.b, 0, 1), p.a};
    }
    p.a = f32x8_max(f32x8_max(p.r, p.g), f32x8_max(p.b, p.a));
    return p;
}

SIMD_INLINE f32x8 lay(f32x8 level, f32x8 coverage, f32x8 ground, LightBlend blend) {
    return blend == LIGHT_OVER         ? 255 * level + ground * (1 - coverage)
           : blend == LIGHT_DIFFERENCE ? f32x8_abs(255 * level - ground * coverage) + ground * (1 - coverage)
                                       : ground + level * (255 - ground);
}

SIMD_INLINE void store_deep(uint16_t *to, int channels, int count, const Pixels *p) {
    const f32x8 planes[] = {p->r, p->g, p->b, p->a};
    for (int c = 0; c < channels; c++) {
        i32x8 samples = i32x8_from(f32x8_clamp(planes[c], 0, 255) * (float)(UINT16_MAX / 255) + 0.5f);
        for (int lane = 0; lane < min_int(count, LANES); lane++)
            to[lane * channels + c] = (uint16_t)samples[lane];
    }
}

// Three short loops over a run of pixels: in one long one, the CPU cannot overlap the divisions and roots.
SIMD_INLINE void tonemap_run(const TonemapJob *job, int y, const float *lines, LightBlend blend, int channels,
                             uint16_t *deep) {
    const float *samples = light_row(job->light, y), gain = job->tonemap.gain;
    const uint8_t *from = frame_row(job->backdrop, y);
    uint8_t *to = frame_row(job->out, y);
    int width = job->out->width, line = job->light->cells.width + 2;
    f32x8 t = (f32x8_from(LANE_INDEX) + 0.5f) / (float)LIGHT_CELL;
    for (int start = 0; start < width; start += RUN_GROUPS * LANES) {
        Pixels exposed[RUN_GROUPS], levels[RUN_GROUPS];
        int groups = min_int(RUN_GROUPS, divide_up(width - start, LANES));
        for (int i = 0; i < groups; i++, lines++, samples += 4 * LANES) {
            Pixels p = light_load(samples);
            exposed[i] = (Pixels){p.r * gain + spline(lines, t), p.g * gain + spline(lines + line, t),
                                  p.b * gain + spline(lines + 2 * line, t), p.a};
        }
        for (int i = 0; i < groups; i++) {
            __builtin_prefetch(samples + 4 * LANES * i), __builtin_prefetch(samples + 4 * LANES * i + 16);
            levels[i] = to_levels(exposed[i], blend);
        }
        for (int i = 0, x = start; i < groups; i++, x += LANES) {
            Pixels p = levels[i], ground = pixels_unpack(pixels_load(from + x * channels, channels));
            f32x8 coverage = exposed[i].a;
            if (channels == 4)
                ground = pixels_premultiply(ground);
            p = (Pixels){lay(p.r, coverage, ground.r, blend), lay(p.g, coverage, ground.g, blend),
                         lay(p.b, coverage, ground.b, blend), lay(p.a, p.a, ground.a, LIGHT_SCREEN)};
            if (channels == 4)
                p = pixels_unpremultiply(p);
            pixels_store(to + x * channels, channels, width - x, pixels_pack(p));
            if (deep)
                store_deep(deep + ((size_t)y * (size_t)width + (size_t)x) * (size_t)channels, channels, width - x, &p);
        }
    }
}

void KERNEL(light_tonemap_row)(const TonemapJob *job, int y, float *lines) {
    if (job->tonemap.bloom > 0)
        fill_glow_lines(job->light, y, lines);
    bool is_plain = job->out->channels == 3 && !job->tonemap.deep;
    if (is_plain && job->tonemap.blend == LIGHT_ADD)
        tonemap_run(job, y, lines, LIGHT_ADD, 3, NULL);
    else if (is_plain && job->tonemap.blend == LIGHT_OVER)
        tonemap_run(job, y, lines, LIGHT_OVER, 3, NULL);
    else
        tonemap_run(job, y, lines, job->tonemap.blend, job->out->channels, job->tonemap.deep);
}
