#include "fx/attractor/draw/specks.h"

#include "base/maths.h"

// A speck is a patch of one surface, or of none, that is smaller than this many square scene units.
static const float SPECK_AREA = 9;

// Patches are disjoint sets. A cell holds another of its patch, or else minus the patch's size.
static int32_t patch_of(int32_t *links, int32_t cell) {
    while (links[cell] >= 0) {
        if (links[links[cell]] >= 0)
            links[cell] = links[links[cell]];
        cell = links[cell];
    }
    return cell;
}

static void join_patches(int32_t *links, int32_t first, int32_t second) {
    first = patch_of(links, first);
    second = patch_of(links, second);
    if (first == second)
        return;
    int32_t larger = links[first] <= links[second] ? first : second, smaller = larger == first ? second : first;
    links[larger] += links[smaller];
    links[smaller] = larger;
}

static bool are_level(uint32_t a, uint32_t b, uint64_t step) {
    return (!height_map_is_filled(a) && !height_map_is_filled(b)) || (a > b ? a - b : b - a) <= step;
}

static void find_patches(const uint32_t *cells, Size size, uint32_t step, int32_t *links) {
    int width = size.width;
    for (int y = 0, i = 0; y < size.height; y++)
        for (int x = 0; x < width; x++, i++) {
            links[i] = -1;
            if (x > 0 && are_level(cells[i], cells[i - 1], step))
                join_patches(links, i - 1, i);
            if (y > 0 && are_level(cells[i], cells[i - width], step))
                join_patches(links, i - width, i);
        }
}

// Carries the surface across from row[left] to row[right], if those lie on one.
static void bridge(uint32_t *row, int left, int right, uint32_t step) {
    uint32_t from = row[left], to = row[right];
    bool is_one = height_map_is_filled(from) == height_map_is_filled(to) &&
                  are_level(from, to, (uint64_t)step * (uint64_t)(right - left) / 3);
    for (int x = left + 1; x < right; x++) {
        double share = (double)(x - left) / (right - left);
        if (is_one)
            row[x] = (uint32_t)lerp(from >> HEIGHT_MAP_TINT_BITS, to >> HEIGHT_MAP_TINT_BITS, share)
                         << HEIGHT_MAP_TINT_BITS |
                     (uint32_t)lerp(from & HEIGHT_MAP_TINTS, to & HEIGHT_MAP_TINTS, share);
        else if (!height_map_is_filled(row[x]) && height_map_is_filled(from) && height_map_is_filled(to))
            row[x] = from < to ? from : to;
    }
}

void specks_mend(uint32_t *cells, Size size, float cells_per_unit, uint32_t step, int32_t *scratch) {
    find_patches(cells, size, step, scratch);
    int width = size.width;
    // With too few points to make a surface, the specks are the picture.
    float least = SPECK_AREA * cells_per_unit * cells_per_unit;
    int64_t in_surfaces = 0, in_specks = 0;
    for (int i = 0; i < width * size.height; i++)
        if (scratch[i] < 0 && height_map_is_filled(cells[i]))
            *((float)-scratch[i] < least ? &in_specks : &in_surfaces) -= scratch[i];
    for (int y = 0; in_specks < in_surfaces && y < size.height; y++)
        for (int x = 0, left = -1; x < width; x++) {
            if ((float)-scratch[patch_of(scratch, y * width + x)] < least)
                continue;
            if (left >= 0 && x - left > 1)
                bridge(cells + y * width, left, x, step);
            left = x;
        }
}
