#include "fx/voronoize/cell_pixels.h"

// The distance to the cell's nearest edge, which is a bisector, and the cell beyond it.
SIMD_INLINE f32x8 find_edge(f32x8 x, float y, const NearestSite *own, const Site *sites, int count, i32x8 *neighbour) {
    f32x8 least = f32x8_all(NO_EDGE * NO_EDGE);
    *neighbour = own->index;
    for (const Site *site = sites; site < sites + count; site++) {
        f32x8 across = x - site->x, down = f32x8_all(y) - site->y, lead = across * across + down * down - own->squared;
        f32x8 apart = (across - own->x) * (across - own->x) + (down - own->y) * (down - own->y);
        f32x8 squared = lead * lead / apart;
        i32x8 nearer = (squared < least) & (apart > SAME_SITE);
        least = f32x8_select(nearer, squared, least);
        *neighbour = i32x8_select(nearer, i32x8_all(site->index), *neighbour);
    }
    return f32x8_sqrt(least) * 0.5f;
}

// Each step runs over all the rows before the next, so that the CPU can overlap their gathers and roots.
void KERNEL(paint_cells_tile)(const void *painting, const DiagramTile *tile) {
    const Painting *job = painting;
    f32x8 x = cell_columns(tile), edges[TILE_SIDE];
    NearestSite own[TILE_SIDE];
    i32x8 neighbours[TILE_SIDE];
    if (tile->count == 1 && job->mosaic.look.style == MOSAIC_FLAT) {
        i32x8 color = i32x8_gather(job->mosaic.colors + tile->candidates->index, i32x8_all(0));
        for (int y = tile->area.y; y < tile->area.y + tile->area.height; y++)
            pixels_store(frame_pixel(&job->out, tile->area.x, y), job->out.channels, tile->area.width, color);
        return;
    }
    for (int row = 0; row < tile->area.height; row++)
        own[row] = cell_find(x, (float)(tile->area.y + row) + 0.5f, tile->candidates, tile->count);
    for (int row = 0; row < tile->area.height; row++)
        edges[row] = find_edge(x, (float)(tile->area.y + row) + 0.5f, &own[row], tile->candidates, tile->count,
                               &neighbours[row]);
    for (int row = 0; row < tile->area.height; row++) {
        Pixels p = pixels_mix(cell_color(job, own[row].index), cell_color(job, neighbours[row]),
                              f32x8_max(0.5f - edges[row], f32x8_all(0)));
        if (job->mosaic.look.style == MOSAIC_DISTANCE) {
            f32x8 away = f32x8_sqrt(own[row].squared) / (f32x8_gather(job->mosaic.radii, own[row].index) + 0.5f);
            f32x8 gain = f32x8_max(DISTANCE_PEAK - DISTANCE_FALL * away, f32x8_all(0));
            p = (Pixels){p.r * gain, p.g * gain, p.b * gain, p.a};
        }
        p = pixels_mix(p, cell_ink(job->mosaic.look.border_color, p.a), cell_border_cover(job, edges[row]));
        cell_store(job, tile, tile->area.y + row, p);
    }
}

// One site for each of a row's pixels.
typedef struct {
    i32x8 x, y, color;
} SiteLanes;

// Up to eight candidates from `first` on, one to a lane.
SIMD_INLINE SiteLanes load_sites(const Painting *job, const DiagramTile *tile, int first) {
    i32x8 offsets = i32x8_min(LANE_INDEX + first, i32x8_all(tile->count - 1)) * (int)sizeof(Site);
    return (SiteLanes){i32x8_gather(&tile->candidates->x, offsets), i32x8_gather(&tile->candidates->y, offsets),
                       i32x8_gather(job->mosaic.colors, i32x8_gather(&tile->candidates->index, offsets) * 4)};
}

// Takes from `group` where `places` lie in it or beyond. Picking lanes costs far less than gathering.
SIMD_INLINE void pick_sites(SiteLanes *picked, const SiteLanes *group, i32x8 places, int first) {
    i32x8 reached = places >= first;
    picked->x = i32x8_select(reached, i32x8_pick(group->x, places), picked->x);
    picked->y = i32x8_select(reached, i32x8_pick(group->y, places), picked->y);
    picked->color = i32x8_select(reached, i32x8_pick(group->color, places), picked->color);
}

SIMD_INLINE f32x8 bisector_distance(f32x8 x, float y, const SiteLanes *own, const SiteLanes *other) {
    f32x8 across = (f32x8)own->x - (f32x8)other->x, down = (f32x8)own->y - (f32x8)other->y;
    f32x8 apart = across * across + down * down;
    f32x8 lead = (x - (f32x8)own->x) * across + (y - (f32x8)own->y) * down + 0.5f * apart;
    return f32x8_select(apart > SAME_SITE, f32x8_abs(lead) / f32x8_sqrt(apart), f32x8_all(NO_EDGE));
}

void KERNEL(paint_hairline_tile)(const void *painting, const DiagramTile *tile) {
    const Painting *job = painting;
    SiteLanes own[TILE_SIDE], other[TILE_SIDE], group = load_sites(job, tile, 0);
    for (int row = 0; row < TILE_SIDE; row++) {
        own[row] = other[row] = group;
        pick_sites(&own[row], &group, i32x8_load(tile->nearest[row]), 0);
        pick_sites(&other[row], &group, i32x8_load(tile->second[row]), 0);
    }
    for (int first = LANES; first < tile->count; first += LANES) {
        group = load_sites(job, tile, first);
        for (int row = 0; row < TILE_SIDE; row++) {
            pick_sites(&own[row], &group, i32x8_load(tile->nearest[row]), first);
            pick_sites(&other[row], &group, i32x8_load(tile->second[row]), first);
        }
    }
    f32x8 edges[TILE_SIDE];
    for (int row = 0; row < TILE_SIDE; row++)
        edges[row] = bisector_distance(cell_columns(tile), (float)(tile->area.y + row) + 0.5f, &own[row], &other[row]);
    for (int row = 0; row < tile->area.height; row++) {
        Pixels p = pixels_mix(cell_unpack(job, own[row].color), cell_unpack(job, other[row].color),
                              f32x8_max(0.5f - edges[row], f32x8_all(0)));
        p = pixels_mix(p, cell_ink(job->mosaic.look.border_color, p.a), cell_border_cover(job, edges[row]));
        cell_store(job, tile, tile->area.y + row, p);
    }
}

// The share of each pixel that the dots cover.
SIMD_INLINE f32x8 dot_cover(const Painting *job, f32x8 x, float y, const Site *sites, int count) {
    f32x8 bare = f32x8_all(1);
    for (const Site *site = sites; site < sites + count; site++) {
        float radius = job->mosaic.radii[site->index];
        f32x8 away = f32x8_sqrt((x - site->x) * (x - site->x) + (y - site->y) * (y - site->y));
        bare *= 1 - f32x8_clamp(radius - away + 0.5f, 0, 1) * clampf(2 * radius, 0, 1);
    }
    return 1 - bare;
}

void KERNEL(paint_dots_tile)(const void *painting, const DiagramTile *tile) {
    const Painting *job = painting;
    f32x8 x = cell_columns(tile), alpha = f32x8_all(255);
    for (int y = tile->area.y; y < tile->area.y + tile->area.height; y++) {
        if (job->out.channels == 4)
            alpha = cell_color(job, cell_find(x, (float)y + 0.5f, tile->candidates, tile->count).index).a;
        cell_store(job, tile, y,
                   pixels_mix(cell_ink(color_rgb(STIPPLE_PAPER), alpha), cell_ink(job->mosaic.look.border_color, alpha),
                              dot_cover(job, x, (float)y + 0.5f, tile->candidates, tile->count)));
    }
}
