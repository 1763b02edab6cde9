#include "fx/attractor/draw/plot_kernel.h"

#include "base/maths.h"
#include "base/simd.h"

SIMD_INLINE int32_t cell_at(Size size, float x, float y, int orbit) {
    int inside = (x >= 0) & (x < (float)size.width) & (y >= 0) & (y < (float)size.height);
    int32_t cell = (int32_t)(inside ? y : 0) * size.width + (int32_t)(inside ? x : 0);
    return inside ? cell : size.width * size.height + orbit;
}

static void place_flat(const Lens *restrict lens, const Orbits *restrict now, int32_t *restrict cells) {
    const float(*m)[4] = lens->rows;
    for (int i = 0; i < ORBITS; i++) {
        float x = (float)(now->at[0][i] - lens->centre[0]), y = (float)(now->at[1][i] - lens->centre[1]);
        cells[i] = cell_at(lens->size, m[0][0] * x + m[0][1] * y + lens->shift[0],
                           m[1][0] * x + m[1][1] * y + lens->shift[1], i);
    }
}

static void place_deep(const Lens *restrict lens, const Orbits *restrict now, int32_t *restrict cells,
                       float *restrict depths) {
    const float(*m)[4] = lens->rows;
    for (int i = 0; i < ORBITS; i++) {
        float x = (float)(now->at[0][i] - lens->centre[0]), y = (float)(now->at[1][i] - lens->centre[1]),
              z = (float)(now->at[2][i] - lens->centre[2]);
        depths[i] = m[2][0] * x + m[2][1] * y + m[2][2] * z;
        float distance = 1 + depths[i] * lens->per_focal, scale = distance > 1 / CAMERA_MAX_SCALE ? 1 / distance : NAN;
        cells[i] = cell_at(lens->size, (m[0][0] * x + m[0][1] * y + m[0][2] * z + m[0][3]) * scale + lens->shift[0],
                           (m[1][0] * x + m[1][1] * y + m[1][2] * z) * scale + lens->shift[1], i);
    }
}

SIMD_INLINE void tint(const Lens *restrict lens, ColorBy color_by, const Orbits *restrict before,
                      const Orbits *restrict now, const float *restrict depths, int phase, int32_t *restrict tints) {
    for (int i = 0; i < ORBITS; i++) {
        float measure = view_color_measure(
            color_by, (float)(now->at[0][i] - before->at[0][i]), (float)(now->at[1][i] - before->at[1][i]),
            (float)(now->at[2][i] - before->at[2][i]), color_by == COLOR_BY_DEPTH ? depths[i] : 0);
        float dither = ((float)((i + phase) & (ORBITS - 1)) + 0.5f) / ORBITS;
        tints[i] = (int32_t)(clampf((measure - lens->color_low) * lens->color_scale, 0, 1) * PLOT_TINTS + dither);
    }
}

void KERNEL(plot_points)(const Lens *lens, const Orbits *before, const Orbits *now, int phase, Plot *plot) {
    float depths[ORBITS];
    if (lens->is_flat && lens->color_by != COLOR_BY_DEPTH)
        place_flat(lens, now, plot->cells);
    else
        place_deep(lens, now, plot->cells, depths);
    if (lens->color_by == COLOR_BY_SPEED)
        tint(lens, COLOR_BY_SPEED, before, now, depths, phase, plot->tints);
    else if (lens->color_by == COLOR_BY_ANGLE)
        tint(lens, COLOR_BY_ANGLE, before, now, depths, phase, plot->tints);
    else if (lens->color_by == COLOR_BY_DEPTH)
        tint(lens, COLOR_BY_DEPTH, before, now, depths, phase, plot->tints);
}
