#include "fx/voronoize/diagram.h"

#include "base/buffer.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/voronoize/diagram_kernel.h"

// A tile with more candidates than CROWDED is split further.
enum { BLOCKS_ACROSS = 2, CROWDED = 14, SMALLEST_WIDTH = 8, SMALLEST_HEIGHT = 4, SMALLEST_CROWD = 256 };

typedef struct {
    Size size, block;
    const Site *sites;
    int count;
    float reach;
    TileVisitor *visit;
    const void *context;
} Walk;

static float squared_distance(const Site *site, float x, float y) {
    return (site->x - x) * (site->x - x) + (site->y - y) * (site->y - y);
}

// Positive floats sort as their bits do, so one comparison without a branch finds both the distance and the place.
static uint32_t find_nearest(const Site *sites, int count, float x, float y) {
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < count; i++) {
        union {
            float value;
            uint32_t bits;
        } squared = {squared_distance(sites + i, x, y)};
        uint64_t key = (uint64_t)squared.bits << 32 | (uint32_t)i;
        least = key < least ? key : least;
    }
    return (uint32_t)least;
}

// A site is dropped if the whole area, and `reach` round it, lies on the far side of its bisector with the site nearest
// to the area's middle.
static int cull(Site *kept, const Site *sites, int count, Rect area, float reach) {
    float half_width = (float)area.width / 2, half_height = (float)area.height / 2, x = (float)area.x + half_width,
          y = (float)area.y + half_height;
    Site nearest = sites[find_nearest(sites, count, x, y)];
    float least = squared_distance(&nearest, x, y);
    int kept_count = 0;
    for (const Site *site = sites; site < sites + count; site++) {
        float swing = 2 * (fabsf(site->x - nearest.x) * (half_width + reach) +
                           fabsf(site->y - nearest.y) * (half_height + reach));
        kept[kept_count] = *site;
        kept_count += squared_distance(site, x, y) - least <= swing;
    }
    return kept_count;
}

// If each of 8 by 8 parts of the area holds a site, no pixel is further from one than a part's diagonal, and sites
// further than that from the area are dropped. That keeps far fewer than `cull` does. Returns 0 if a part is empty.
static int cull_crowd(Site *kept, const Site *sites, int count, Rect area, float reach) {
    enum { PARTS = 8 };
    float part_width = (float)area.width / PARTS, part_height = (float)area.height / PARTS,
          range = hypotf(part_width, part_height) + 2 * reach;
    float per_x = 1 / part_width, per_y = 1 / part_height, half_x = PARTS / 2.0f + range * per_x,
          half_y = PARTS / 2.0f + range * per_y;
    uint64_t filled = 0;
    int kept_count = 0;
    for (const Site *site = sites; site < sites + count; site++) {
        float x = (site->x - (float)area.x) * per_x, y = (site->y - (float)area.y) * per_y;
        float from_x = fabsf(x - PARTS / 2.0f), from_y = fabsf(y - PARTS / 2.0f);
        filled |= (uint64_t)((from_x < PARTS / 2.0f) & (from_y < PARTS / 2.0f)) << (((int)y * PARTS + (int)x) & 63);
        kept[kept_count] = *site;
        kept_count += (from_x <= half_x) & (from_y <= half_y);
    }
    return filled == UINT64_MAX ? kept_count : 0;
}

// `lists` holds one list for each depth; this call fills the first.
static bool descend(const Walk *walk, Rect area, const Site *sites, int count, Buffer *lists, Error *error) {
    if (!buffer_reserve(lists, ((size_t)count + 1) * sizeof(Site), error))
        return false;
    Site *kept = (Site *)lists->data;
    int crowd = count >= SMALLEST_CROWD ? cull_crowd(kept, sites, count, area, walk->reach) : 0;
    count = crowd ? crowd : cull(kept, sites, count, area, walk->reach);
    Size most = count > CROWDED ? (Size){SMALLEST_WIDTH, SMALLEST_HEIGHT} : (Size){TILE_WIDTH, TILE_HEIGHT};
    if (area.width <= most.width && area.height <= most.height) {
        walk->visit(walk->context, area, kept, count);
        return true;
    }
    Rect first = area, second = area;
    if (area.width > most.width && (area.width > area.height || area.height <= most.height)) {
        first.width = divide_up(area.width, 2 * most.width) * most.width;
        second.x += first.width, second.width -= first.width;
    } else {
        first.height = divide_up(area.height, 2 * most.height) * most.height;
        second.y += first.height, second.height -= first.height;
    }
    return descend(walk, first, kept, count, lists + 1, error) && descend(walk, second, kept, count, lists + 1, error);
}

static bool walk_block(void *context, int index, Error *error) {
    enum { DEEPEST = 32 };
    const Walk *walk = context;
    Rect block = {index % BLOCKS_ACROSS * walk->block.width, index / BLOCKS_ACROSS * walk->block.height,
                  walk->block.width, walk->block.height};
    block = frame_clip(&(Frame){walk->size.width, walk->size.height}, block);
    Buffer lists[DEEPEST] = {0};
    bool ok = block.width == 0 || descend(walk, block, walk->sites, walk->count, lists, error);
    for (int depth = 0; depth < DEEPEST; depth++)
        buffer_free(&lists[depth]);
    return ok;
}

bool diagram_visit(Size size, const Site *sites, int count, float reach, TileVisitor *visit, const void *context,
                   Error *error) {
    Size block = {divide_up(size.width, BLOCKS_ACROSS * TILE_WIDTH) * TILE_WIDTH,
                  divide_up(size.height, BLOCKS_ACROSS * TILE_HEIGHT) * TILE_HEIGHT};
    return pool_try(BLOCKS_ACROSS * BLOCKS_ACROSS, walk_block,
                    &(Walk){size, block, sites, count, reach, visit, context}, error);
}

int32_t *diagram_label(Size size, const Site *sites, int count, Error *error) {
    int32_t *labels = memory_array((size_t)size.width * (size_t)size.height, sizeof *labels, error);
    if (labels &&
        diagram_visit(size, sites, count, 0, DISPATCH(diagram_label_tile), &(Labelling){labels, size.width}, error))
        return labels;
    free(labels);
    return NULL;
}
