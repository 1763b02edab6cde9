// What the painting kernels share: a row of a tile's pixels, their cells, and colours premultiplied by alpha.
#pragma once
#include "fx/voronoize/paint_kernel.h"
#include "image/pixels.h"

// Further than any edge, and small enough to square.
#define NO_EDGE 1e6f
// Sites whose squared distance is less than this are one.
#define SAME_SITE 1e-6f

// For each pixel, its nearest site: the way from that site to the pixel, and that way's squared length.
typedef struct {
    i32x8 index;
    f32x8 x, y, squared;
} NearestSite;

SIMD_INLINE NearestSite cell_find(f32x8 x, float y, const Site *sites, int count) {
    NearestSite best = {.squared = f32x8_all(INFINITY)};
    for (const Site *site = sites; site < sites + count; site++) {
        f32x8 across = x - site->x, down = f32x8_all(y) - site->y, squared = across * across + down * down;
        i32x8 nearer = squared < best.squared;
        best = (NearestSite){i32x8_select(nearer, i32x8_all(site->index), best.index),
                             f32x8_select(nearer, across, best.x), f32x8_select(nearer, down, best.y),
                             f32x8_min(squared, best.squared)};
    }
    return best;
}

SIMD_INLINE Pixels cell_unpack(const Painting *job, i32x8 colors) {
    Pixels p = pixels_unpack(colors);
    return job->out.channels == 4 ? pixels_premultiply(p) : p;
}

SIMD_INLINE Pixels cell_color(const Painting *job, i32x8 index) {
    return cell_unpack(job, i32x8_gather(job->mosaic.colors, index * 4));
}

// Ink is as opaque as the cell that it lies on.
SIMD_INLINE Pixels cell_ink(Color color, f32x8 alpha) {
    return pixels_premultiply((Pixels){f32x8_all(color.r), f32x8_all(color.g), f32x8_all(color.b), alpha});
}

// The share of a pixel-wide strip, `edge` away from a cell's edge, that the border hides.
SIMD_INLINE f32x8 cell_border_cover(const Painting *job, f32x8 edge) {
    f32x8 width =
        f32x8_min(f32x8_all(job->half_border), edge + 0.5f) - f32x8_max(f32x8_all(-job->half_border), edge - 0.5f);
    return f32x8_clamp(width, 0, 1) * ((float)job->mosaic.look.border_color.a / 255);
}

SIMD_INLINE f32x8 cell_columns(const DiagramTile *tile) {
    return f32x8_from(LANE_INDEX + tile->area.x) + 0.5f;
}

SIMD_INLINE void cell_store(const Painting *job, const DiagramTile *tile, int y, Pixels p) {
    pixels_store(frame_pixel(&job->out, tile->area.x, y), job->out.channels, tile->area.width,
                 pixels_pack(job->out.channels == 4 ? pixels_unpremultiply(p) : p));
}
