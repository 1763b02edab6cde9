#include "fx/attractor/draw/height_map_kernel.h"

#include "base/simd.h"

static const float DEEPEST = 250; // scene units from the middle

SIMD_INLINE f32x8 narrowed(const double *values, double origin) {
    typedef double f64x8 __attribute__((vector_size(64)));
    f64x8 wide;
    memcpy(&wide, values, sizeof wide);
    return __builtin_convertvector(wide - origin, f32x8);
}

SIMD_INLINE i32x8 cells_at(Size size, f32x8 x, f32x8 y, int orbit) {
    const f32x8 zero = {0};
    i32x8 inside = (x >= 0) & (x < (float)size.width) & (y >= 0) & (y < (float)size.height);
    i32x8 cell = i32x8_from(f32x8_select(inside, y, zero)) * size.width + i32x8_from(f32x8_select(inside, x, zero));
    return i32x8_select(inside, cell, size.width * size.height + orbit + LANE_INDEX);
}

// As view_color_measure.
SIMD_INLINE f32x8 color_measure(ColorBy color_by, const f32x8 step[3], f32x8 depth) {
    if (color_by == COLOR_BY_DEPTH)
        return -depth;
    f32x8 speed = f32x8_sqrt(step[0] * step[0] + step[1] * step[1] + step[2] * step[2]);
    return color_by == COLOR_BY_SPEED ? speed : (0.8f * step[0] + 0.6f * step[1]) / (speed + 1e-20f);
}

void KERNEL(height_map_plot)(const HeightMaps *heights, const Lens *lens, const Orbits *before, const Orbits *now,
                             HeightMapPlot *plot) {
    const float(*m)[4] = lens->rows;
    double steps[3][ORBITS];
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < ORBITS; i++)
            steps[axis][i] = now->at[axis][i] - before->at[axis][i];
    for (int i = 0; i < ORBITS; i += LANES) {
        f32x8 x = narrowed(now->at[0] + i, lens->centre[0]), y = narrowed(now->at[1] + i, lens->centre[1]);
        f32x8 z = narrowed(now->at[2] + i, lens->centre[2]);
        f32x8 depth = m[2][0] * x + m[2][1] * y + m[2][2] * z, distance = 1 + depth * lens->per_focal;
        i32x8 is_seen = (distance > 1 / CAMERA_MAX_SCALE) & (f32x8_abs(depth) < DEEPEST);
        f32x8 scale = f32x8_select(is_seen, 1 / distance, f32x8_all(NAN));
        f32x8 across = (m[0][0] * x + m[0][1] * y + m[0][2] * z + m[0][3]) * scale + lens->shift[0];
        f32x8 down = (m[1][0] * x + m[1][1] * y + m[1][2] * z) * scale + lens->shift[1];
        f32x8 height = -depth * lens->cells_per_unit;
        f32x8 lamp_x = (across + HEIGHT_MAP_LAMP_X * height + heights->lamp_shift[0]) * heights->lamp_scale;
        f32x8 lamp_y = (down + HEIGHT_MAP_LAMP_Y * height + heights->lamp_shift[1]) * heights->lamp_scale;
        i32x8_store(plot->eye_cells + i, cells_at(heights->eye.size, across, down, i));
        i32x8_store(plot->lamp_cells + i, cells_at(heights->lamp.size, lamp_x, lamp_y, i));
        const f32x8 step[3] = {narrowed(steps[0] + i, 0), narrowed(steps[1] + i, 0), narrowed(steps[2] + i, 0)};
        f32x8 tint =
            f32x8_clamp((color_measure(lens->color_by, step, depth) - lens->color_low) * lens->color_scale, 0, 1);
        i32x8 level = i32x8_from((HEIGHT_MAP_FLOOR - f32x8_clamp(depth, -DEEPEST, DEEPEST)) * (float)HEIGHT_MAP_STEPS);
        i32x8_store(plot->values + i, level << HEIGHT_MAP_TINT_BITS | i32x8_from(tint * (float)HEIGHT_MAP_TINTS));
    }
}

SIMD_INLINE uint32_t higher(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}
SIMD_INLINE uint32_t lower(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

void KERNEL(height_map_raise)(uint32_t *restrict to, const uint32_t *restrict from, size_t count, uint32_t lift) {
    for (size_t i = 0; i < count; i++)
        to[i] = higher(to[i], from[i] + lift);
}

void KERNEL(height_map_drop_strays)(uint32_t *restrict to, const uint32_t *restrict from, int width, uint32_t slack) {
    for (int x = 1; x < width - 1; x++) {
        const uint32_t around[] = {from[x - width - 1], from[x - width],     from[x - width + 1], from[x - 1],
                                   from[x + 1],         from[x + width - 1], from[x + width],     from[x + width + 1]};
        uint32_t first = 0, second = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            second = higher(second, lower(first, around[i]));
            first = higher(first, around[i]);
        }
        to[x] = from[x] > second + slack ? second : from[x];
    }
}
