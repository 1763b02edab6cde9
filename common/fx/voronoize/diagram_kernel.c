#include "fx/voronoize/diagram_kernel.h"

#include "base/maths.h"
#include "image/pixels.h"

// For each of eight pixels, its nearest site: the way from that site to the pixel, and that way's squared length.
typedef struct {
    i32x8 index;
    f32x8 x, y, squared;
} Nearest;

SIMD_INLINE Nearest find_nearest(f32x8 x, float y, const Site *sites, int count) {
    Nearest best = {.squared = f32x8_all(INFINITY)};
    for (const Site *site = sites; site < sites + count; site++) {
        f32x8 across = x - site->x, squared = across * across + (y - site->y) * (y - site->y);
        i32x8 nearer = squared < best.squared;
        best = (Nearest){i32x8_select(nearer, i32x8_all(site->index), best.index), f32x8_select(nearer, across, best.x),
                         f32x8_select(nearer, f32x8_all(y - site->y), best.y), f32x8_min(squared, best.squared)};
    }
    return best;
}

void KERNEL(diagram_label_tile)(const void *labelling, Rect tile, const Site *candidates, int count) {
    const Labelling job = *(const Labelling *)labelling;
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        for (int x = tile.x, end = tile.x + tile.width; x < end; x += LANES) {
            i32x8 index = find_nearest(f32x8_from(LANE_INDEX + x) + 0.5f, (float)y + 0.5f, candidates, count).index;
            pixels_store((uint8_t *)(job.labels + (size_t)y * (size_t)job.width + x), 4, end - x, index);
        }
    }
}

// The distance to the cell's nearest edge, which is a bisector, and the cell beyond it.
SIMD_INLINE f32x8 find_edge(f32x8 x, float y, const Nearest *own, const Site *sites, int count, i32x8 *neighbour) {
    f32x8 least = f32x8_all(1e12f);
    *neighbour = own->index;
    for (const Site *site = sites; site < sites + count; site++) {
        f32x8 across = x - site->x, down = f32x8_all(y - site->y), lead = across * across + down * down - own->squared;
        f32x8 apart = (across - own->x) * (across - own->x) + (down - own->y) * (down - own->y),
              squared = lead * lead / apart;
        i32x8 nearer = (squared < least) & (apart > 1e-6f);
        least = f32x8_select(nearer, squared, least);
        *neighbour = i32x8_select(nearer, i32x8_all(site->index), *neighbour);
    }
    return f32x8_sqrt(least) * 0.5f;
}

SIMD_INLINE Pixels mix(Pixels a, Pixels b, f32x8 t) {
    return (Pixels){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t, a.a + (b.a - a.a) * t};
}

SIMD_INLINE Pixels shade(Pixels p, f32x8 gain, f32x8 shine) {
    return (Pixels){p.r * gain + p.a * shine, p.g * gain + p.a * shine, p.b * gain + p.a * shine, p.a};
}

SIMD_INLINE Pixels cell_color(const Painting *job, i32x8 index) {
    Pixels p = pixels_unpack(i32x8_gather(job->colors, index * 4));
    return job->out.channels == 4 ? pixels_premultiply(p) : p;
}

// As opaque as the cell that it lies on.
SIMD_INLINE Pixels ink(Color color, f32x8 alpha) {
    return pixels_premultiply((Pixels){f32x8_all(color.r), f32x8_all(color.g), f32x8_all(color.b), alpha});
}

// The dot covers as much of its cell as the cell is dark.
SIMD_INLINE Pixels paint_dot(const Painting *job, const Nearest *own, Pixels cell) {
    f32x8 darkness = f32x8_max(cell.a - LUMA_OF(cell.r, cell.g, cell.b), f32x8_all(0)) * (1 / 255.0f);
    f32x8 radius = f32x8_gather(job->radii, own->index) * darkness * (0.95f + 0.15f * darkness);
    f32x8 cover = f32x8_clamp(radius - f32x8_sqrt(own->squared) + 0.5f, 0, 1) * f32x8_min(2 * radius, f32x8_all(1));
    return mix(ink(color_rgb(0xfaf7f0), cell.a), ink(job->mosaic.border_color, cell.a), cover);
}

SIMD_INLINE Pixels paint_cell(const Painting *job, f32x8 x, float y, const Site *sites, int count) {
    Nearest own = find_nearest(x, y, sites, count);
    Pixels p = cell_color(job, own.index);
    if (job->mosaic.style == MOSAIC_STIPPLE)
        return paint_dot(job, &own, p);
    i32x8 neighbour;
    f32x8 edge = find_edge(x, y, &own, sites, count, &neighbour), lead = {0};
    p = mix(p, cell_color(job, neighbour), f32x8_max(0.5f - edge, lead));
    if (job->mosaic.style != MOSAIC_FLAT) {
        f32x8 radius = f32x8_gather(job->radii, own.index) + 0.5f, away = own.squared / (radius * radius);
        f32x8 rim = 1 - f32x8_clamp((edge - job->half_border) / job->bevel, 0, 1),
              toward_light = (own.x + own.y) / radius * -0.7f;
        if (job->mosaic.style == MOSAIC_GLASS)
            p = shade(p, 1.22f - 0.5f * rim * rim + 0.12f * toward_light, f32x8_max(toward_light, lead) * rim * 0.2f);
        else
            p = shade(p, f32x8_max(1.45f - 0.85f * f32x8_sqrt(away), lead), lead);
    }
    // The share of a pixel-wide strip across the edge that the border covers.
    lead = f32x8_clamp(f32x8_min(f32x8_all(job->half_border), edge + 0.5f) -
                           f32x8_max(f32x8_all(-job->half_border), edge - 0.5f),
                       0, 1);
    return mix(p, ink(job->mosaic.border_color, p.a), lead * ((float)job->mosaic.border_color.a / 255));
}

void KERNEL(diagram_paint_tile)(const void *painting, Rect tile, const Site *candidates, int count) {
    const Painting job = *(const Painting *)painting;
    for (int y = tile.y; y < tile.y + tile.height; y++) {
        for (int x = tile.x, end = tile.x + tile.width; x < end; x += LANES) {
            Pixels p = paint_cell(&job, f32x8_from(LANE_INDEX + x) + 0.5f, (float)y + 0.5f, candidates, count);
            pixels_store(frame_pixel(&job.out, x, y), job.out.channels, end - x,
                         pixels_pack(job.out.channels == 4 ? pixels_unpremultiply(p) : p));
        }
    }
}
