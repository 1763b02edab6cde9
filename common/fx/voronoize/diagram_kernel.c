#include "fx/voronoize/diagram_kernel.h"

#include "image/pixels.h"

_Static_assert((int)TILE_SIDE == (int)LANES, "a tile's row is one vector");

#define EACH_ROW(row) _Pragma("GCC unroll 8") for (int row = 0; row < TILE_SIDE; row++) // NOLINT(bugprone-macro-*)

// From a tile's middle to that of its outer pixels.
#define TILE_REACH ((TILE_SIDE - 1) / 2.0f)
// A search begins this much wider than the last tile's had to be, since a second try costs more than a wide first one.
#define RANGE_ALLOWANCE 1.1f
// Covers the rounding of a site's place into a bin, in pixels.
#define BIN_ROUNDING 0.03f

enum { NO_CELL = INT32_MAX };

enum { CHUNK_SITES = 32 };

// A key is a squared distance whose lowest bits, as few as will do, give way to a place among the candidates. Floats
// that are not negative sort as their bits do, so one minimum finds both. That moves an edge by about a millionth of a
// cell.
typedef struct {
    f32x8 x, y; // of the columns and the rows
    Site *candidates;
    int count;
    int32_t place_mask;
    i32x8 nearest[TILE_SIDE], second[TILE_SIDE]; // keys
    float furthest;                              // the greatest distance to a nearest site
} TileCells;

SIMD_INLINE int32_t least_lane(i32x8 v) {
    v = i32x8_min(v, __builtin_shufflevector(v, v, 4, 5, 6, 7, 0, 1, 2, 3));
    v = i32x8_min(v, __builtin_shufflevector(v, v, 2, 3, 0, 1, 6, 7, 4, 5));
    return i32x8_min(v, __builtin_shufflevector(v, v, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

SIMD_INLINE uint32_t sum_lanes(u32x8 v) {
    v += __builtin_shufflevector(v, v, 4, 5, 6, 7, 0, 1, 2, 3);
    v += __builtin_shufflevector(v, v, 2, 3, 0, 1, 6, 7, 4, 5);
    return (v + __builtin_shufflevector(v, v, 1, 0, 3, 2, 5, 4, 7, 6))[0];
}

// Most runs are short, and copying too many costs less than counting them.
SIMD_INLINE void collect_sites(TileCells *tile, const SiteGrid *grid, BinSpan span) {
    Site *to = tile->candidates;
    for (int row = span.top; row <= span.bottom; row++) {
        const Site *from = site_grid_at(grid, span.left, row);
        ptrdiff_t length = site_grid_at(grid, span.right + 1, row) - from;
        memcpy(to, from, SITES_SLACK * sizeof *to);
        if (length > SITES_SLACK)
            memcpy(to, from, (size_t)length * sizeof *to);
        to += length;
    }
    tile->count = (int)(to - tile->candidates);
    tile->place_mask = (int32_t)(UINT32_MAX >> __builtin_clz((unsigned)tile->count | 1));
}

SIMD_INLINE void compare_sites(TileCells *tile, bool wants_second) {
    i32x8 nearest[TILE_SIDE], second[TILE_SIDE], place = {0}, distance_mask = i32x8_all(~tile->place_mask);
    EACH_ROW(row) {
        nearest[row] = (i32x8)f32x8_all(INFINITY);
        second[row] = nearest[row];
    }
    for (int first = 0; first < tile->count; first += CHUNK_SITES) {
        const Site *sites = tile->candidates + first;
        int count = min_int(CHUNK_SITES, tile->count - first);
        // Read back from memory, a row's value fills a vector with no shuffle.
        float downs[CHUNK_SITES][TILE_SIDE];
        for (int i = 0; i < count; i++)
            f32x8_store(downs[i], (tile->y - sites[i].y) * (tile->y - sites[i].y));
        for (int i = 0; i < count; i++, place += 1) {
            f32x8 across = (tile->x - sites[i].x) * (tile->x - sites[i].x);
            EACH_ROW(row) {
                i32x8 key = ((i32x8)(across + downs[i][row]) & distance_mask) | place;
                if (wants_second)
                    second[row] = i32x8_min(second[row], i32x8_max(key, nearest[row]));
                nearest[row] = i32x8_min(key, nearest[row]);
            }
        }
    }
    i32x8 most = {0};
    EACH_ROW(row) {
        tile->nearest[row] = nearest[row];
        if (wants_second)
            tile->second[row] = second[row];
        most = i32x8_max(most, nearest[row]);
    }
    tile->furthest = sqrtf(((f32x8)i32x8_all(-least_lane(-most)))[0]);
}

// The distance from each place to the nearest bin, along one axis, that is not among `first` to `last`, less `margin`,
// squared.
SIMD_INLINE f32x8 squared_clearance(f32x8 places, int first, int last, int bins, float bins_a_pixel, float margin) {
    float low = first > 0 ? (float)first / bins_a_pixel : -INFINITY;
    float high = last < bins - 1 ? (float)(last + 1) / bins_a_pixel : INFINITY;
    f32x8 clearance = f32x8_max(f32x8_min(places - low, high - places) - (margin + BIN_ROUNDING), f32x8_all(0));
    return clearance * clearance;
}

// Whether every pixel is nearer to its site, by `margin`, than to any bin outside the span.
SIMD_INLINE bool is_settled(const TileCells *tile, const SiteGrid *grid, BinSpan span, float margin) {
    f32x8 across = squared_clearance(tile->x, span.left, span.right, grid->columns, grid->columns_a_pixel, margin);
    f32x8 down = squared_clearance(tile->y, span.top, span.bottom, grid->rows, grid->rows_a_pixel, margin);
    i32x8 in_doubt = {0};
    EACH_ROW(row) {
        in_doubt |= (f32x8)tile->nearest[row] > f32x8_min(across, f32x8_all(down[row]));
    }
    return !i32x8_any(in_doubt);
}

// `tile->furthest` comes in as a guess, and the search widens until it is sure. The candidates then hold every site
// that is at most `margin` further from a pixel than the pixel's own.
SIMD_INLINE void find_cells(TileCells *tile, const SiteGrid *grid, int x, int y, float margin, bool wants_second) {
    tile->x = f32x8_from(LANE_INDEX + x) + 0.5f;
    tile->y = f32x8_from(LANE_INDEX + y) + 0.5f;
    for (float range = tile->furthest * RANGE_ALLOWANCE;;) {
        BinSpan span =
            site_grid_span(grid, tile->x[0] + TILE_REACH, tile->y[0] + TILE_REACH, TILE_REACH + range + margin);
        collect_sites(tile, grid, span);
        compare_sites(tile, wants_second);
        if (is_settled(tile, grid, span, margin))
            return;
        range = 1 + (isinf(tile->furthest) ? 2 * range : fmaxf(range, tile->furthest));
    }
}

SIMD_INLINE void drop_far_candidates(TileCells *tile, float margin) {
    f32x8 limits[TILE_SIDE];
    EACH_ROW(row) {
        f32x8 limit = f32x8_sqrt((f32x8)(tile->nearest[row] | tile->place_mask)) + (margin + BIN_ROUNDING);
        limits[row] = limit * limit;
    }
    int kept = 0;
    for (int i = 0; i < tile->count; i++) {
        Site site = tile->candidates[i];
        f32x8 down = (tile->y - site.y) * (tile->y - site.y), room = f32x8_all(-1);
        EACH_ROW(row) {
            room = f32x8_max(room, limits[row] - down[row]);
        }
        tile->candidates[kept] = site;
        kept += i32x8_any((tile->x - site.x) * (tile->x - site.x) <= room);
    }
    tile->count = kept;
}

// A cell comes within `reach` of a pixel only if its site is at most twice that further than the pixel's own.
void KERNEL(diagram_visit_row)(const TileWalk *walk, int y, Site *candidates) {
    const SiteGrid grid = *walk->grid;
    TileCells cells = {.candidates = candidates, .furthest = (float)site_spacing(grid.size, grid.count)};
    DiagramTile tile = {.candidates = candidates};
    for (int x = 0; x < grid.size.width; x += TILE_SIDE) {
        if (walk->search == SEARCH_PAIRS) {
            find_cells(&cells, &grid, x, y, 2 * walk->reach, true);
            EACH_ROW(row) {
                i32x8_store(tile.nearest[row], cells.nearest[row] & cells.place_mask);
                i32x8_store(tile.second[row], cells.second[row] & cells.place_mask);
            }
        } else {
            find_cells(&cells, &grid, x, y, 2 * walk->reach, false);
            drop_far_candidates(&cells, 2 * walk->reach);
        }
        tile.area = (Rect){x, y, min_int(TILE_SIDE, grid.size.width - x), min_int(TILE_SIDE, grid.size.height - y)};
        tile.count = cells.count;
        walk->visit(walk->context, &tile);
    }
}

// Sums `planes` of values over each cell in the tile, whose `nearest` holds bare places or NO_CELL. Returns the end of
// the shares.
SIMD_INLINE CellShare *share_out(TileCells *tile, i32x8 values[][TILE_SIDE], int planes, CellShare *share) {
    i32x8 rest = i32x8_all(NO_CELL);
    EACH_ROW(row) {
        rest = i32x8_min(rest, tile->nearest[row]);
    }
    for (int32_t place = least_lane(rest); place != NO_CELL; place = least_lane(rest), share++) {
        u32x8 sums[CELL_SUM_PARTS] = {0};
        rest = i32x8_all(NO_CELL);
        EACH_ROW(row) {
            i32x8 inside = tile->nearest[row] == place;
            tile->nearest[row] |= inside & NO_CELL;
            rest = i32x8_min(rest, tile->nearest[row]);
#pragma GCC unroll 5
            for (int plane = 0; plane < planes; plane++)
                sums[plane] += (u32x8)(inside & values[plane][row]);
        }
        *share = (CellShare){tile->candidates[place].index};
#pragma GCC unroll 5
        for (int plane = 0; plane < planes; plane++)
            share->parts[plane] = sum_lanes(sums[plane]);
    }
    return share;
}

// A tile's sum of bytes fits 16 bits, so two are added at once.
SIMD_INLINE CellShare *share_opaque(TileCells *tile, const Frame *frame, int x, int y, CellShare *share) {
    i32x8 values[2][TILE_SIDE];
    EACH_ROW(row) {
        i32x8 packed = pixels_load(frame_pixel(frame, x, min_int(y + row, frame->height - 1)), 3);
        values[0][row] = packed & 0xff00ff;
        values[1][row] = (packed >> 8 & 0xff) | 0x10000;
    }
    CellShare *end = share_out(tile, values, 2, share);
    for (; share < end; share++) {
        uint32_t red_blue = share->parts[0], green = share->parts[1] & 0xffff, pixels = share->parts[1] >> 16;
        *share = (CellShare){share->index, {pixels, red_blue & 0xffff, green, red_blue >> 16, pixels}};
    }
    return end;
}

SIMD_INLINE CellShare *share_with_alpha(TileCells *tile, const Frame *frame, int x, int y, CellShare *share) {
    i32x8 values[5][TILE_SIDE];
    EACH_ROW(row) {
        i32x8 packed = pixels_load(frame_pixel(frame, x, min_int(y + row, frame->height - 1)), 4);
        i32x8 alpha = packed >> 24 & 0xff;
        values[0][row] = i32x8_all(1);
        values[1][row] = (packed & 0xff) * alpha;
        values[2][row] = (packed >> 8 & 0xff) * alpha;
        values[3][row] = (packed >> 16 & 0xff) * alpha;
        values[4][row] = alpha;
    }
    return share_out(tile, values, 5, share);
}

// Counted from the tile's corner, the weighted columns and rows fit 16 bits each.
SIMD_INLINE CellShare *share_weights(TileCells *tile, const WeightMap *map, Size size, int x, int y, CellShare *share) {
    i32x8 columns = i32x8_from(tile->x * ((float)map->size.width / (float)size.width));
    i32x8 rows = i32x8_from(tile->y * ((float)map->size.height / (float)size.height));
    columns = i32x8_min(columns, i32x8_all(map->size.width - 1));
    rows = i32x8_min(rows, i32x8_all(map->size.height - 1));
    i32x8 values[2][TILE_SIDE];
    EACH_ROW(row) {
        const int32_t *first = map->weights + (size_t)rows[row] * (size_t)map->size.width + columns[0];
        values[0][row] = i32x8_pick(i32x8_load(first), columns - columns[0]);
        values[1][row] = values[0][row] * (LANE_INDEX + (row << 16));
    }
    CellShare *end = share_out(tile, values, 2, share);
    for (; share < end; share++) {
        uint32_t weight = share->parts[0], column = share->parts[1] & 0xffff, row = share->parts[1] >> 16;
        *share = (CellShare){share->index, {weight, column + weight * (uint32_t)x, row + weight * (uint32_t)y}};
    }
    return end;
}

int KERNEL(diagram_sum_strip)(const Summand *summand, int left, int y, Site *candidates, CellShare *shares) {
    const SiteGrid grid = *summand->grid;
    TileCells tile = {.candidates = candidates, .furthest = (float)site_spacing(grid.size, grid.count)};
    CellShare *end = shares;
    for (int x = left; x < min_int(left + STRIP_WIDTH, grid.size.width); x += TILE_SIDE) {
        find_cells(&tile, &grid, x, y, 0, false);
        i32x8 beyond = (LANE_INDEX + x >= grid.size.width) & NO_CELL;
        EACH_ROW(row) {
            tile.nearest[row] =
                y + row < grid.size.height ? (tile.nearest[row] & tile.place_mask) | beyond : i32x8_all(NO_CELL);
        }
        if (summand->map)
            end = share_weights(&tile, summand->map, grid.size, x, y, end);
        else if (summand->frame->channels == 3)
            end = share_opaque(&tile, summand->frame, x, y, end);
        else
            end = share_with_alpha(&tile, summand->frame, x, y, end);
    }
    return (int)(end - shares);
}
