#include "fx/voronoize/outline.h"

#include "base/memory.h"

#include <string.h>

// Keeps the corners that there are.
static bool make_room(CellOutline *outline, int wanted, Error *error) {
    if (wanted <= outline->capacity)
        return true;
    OutlineCorner *corners = memory_array(2 * (size_t)wanted, sizeof *corners, error);
    OutlineCorner *spare = memory_array(2 * (size_t)wanted, sizeof *spare, error);
    if (corners && outline->count > 0)
        memcpy(corners, outline->corners, (size_t)outline->count * sizeof *corners);
    outline_free(outline);
    outline->corners = corners;
    outline->spare = spare;
    outline->capacity = corners && spare ? 2 * wanted : 0;
    return corners && spare;
}

// Positive beyond the bisector of two sites.
static double overshoot(OutlineCorner corner, Site site, Site other) {
    return (corner.x - ((double)site.x + other.x) / 2) * ((double)other.x - site.x) +
           (corner.y - ((double)site.y + other.y) / 2) * ((double)other.y - site.y);
}

// Sutherland and Hodgman's clipping.
static bool cut(CellOutline *outline, Site site, Site other, Error *error) {
    if (!make_room(outline, 2 * outline->count, error))
        return false;
    OutlineCorner *kept = outline->spare;
    int count = 0;
    for (int i = 0; i < outline->count; i++) {
        OutlineCorner from = outline->corners[i], to = outline->corners[i + 1 < outline->count ? i + 1 : 0];
        double before = overshoot(from, site, other), after = overshoot(to, site, other);
        if (before <= 0)
            kept[count++] = from;
        if ((before <= 0) == (after <= 0))
            continue;
        double t = before / (before - after);
        kept[count++] =
            (OutlineCorner){lerp(from.x, to.x, t), lerp(from.y, to.y, t), before <= 0 ? other.index : from.neighbour};
    }
    *outline = (CellOutline){kept, outline->corners, count, outline->capacity};
    return true;
}

// No site more than twice as far as the furthest corner can cut the cell.
static double squared_cutting_range(const CellOutline *outline, Site site) {
    double most = 0;
    for (const OutlineCorner *corner = outline->corners; corner < outline->corners + outline->count; corner++)
        most = clamp((corner->x - site.x) * (corner->x - site.x) + (corner->y - site.y) * (corner->y - site.y), most,
                     INFINITY);
    return 4 * most;
}

// Of two sites in one place, the first has the cell.
static bool cut_by_neighbours(CellOutline *outline, const SiteGrid *grid, Site site, float range, Error *error) {
    BinSpan span = site_grid_span(grid, site.x, site.y, range);
    double squared_range = INFINITY;
    // The site's own row goes first, so that the cell is soon small and most sites are passed over.
    int rows = span.bottom - span.top + 1, own_row = site_grid_row(grid, site.y) - span.top;
    for (int i = 0; i < rows; i++) {
        int row = span.top + (own_row + i) % rows;
        const Site *end = site_grid_at(grid, span.right + 1, row);
        for (const Site *other = site_grid_at(grid, span.left, row); other < end; other++) {
            double across = (double)other->x - site.x, down = (double)other->y - site.y;
            double squared = across * across + down * down;
            if (squared > squared_range)
                continue;
            if (squared == 0 && other->index < site.index)
                outline->count = 0;
            if (!cut(outline, site, *other, error))
                return false;
            squared_range = squared_cutting_range(outline, site);
        }
    }
    return true;
}

bool outline_trace(CellOutline *outline, const SiteGrid *grid, Site site, Error *error) {
    double width = grid->size.width, height = grid->size.height;
    const OutlineCorner picture[] = {{0, 0, OUTLINE_NO_NEIGHBOUR},
                                     {width, 0, OUTLINE_NO_NEIGHBOUR},
                                     {width, height, OUTLINE_NO_NEIGHBOUR},
                                     {0, height, OUTLINE_NO_NEIGHBOUR}};
    if (!make_room(outline, COUNT_OF(picture), error))
        return false;
    for (float range = (float)site_spacing(grid->size, grid->count);;) {
        memcpy(outline->corners, picture, sizeof picture);
        outline->count = COUNT_OF(picture);
        if (!cut_by_neighbours(outline, grid, site, range, error))
            return false;
        if (squared_cutting_range(outline, site) <= (double)range * range)
            return true;
        range *= 2;
    }
}

void outline_free(CellOutline *outline) {
    free(outline->corners);
    free(outline->spare);
}
