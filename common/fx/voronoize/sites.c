#include "fx/voronoize/sites.h"

#include "base/memory.h"
#include "base/random.h"
#include "image/blur.h"
#include "image/resample.h"

// Placing works on a small map of how much each part of the picture wants sites.
// Relaxing finds the cells' centres from points that may lie closer than the map's pixels.
enum { MAP_PIXELS_A_CELL = 2, RELAX_POINTS_A_CELL = 9, SMALLEST_MAP = 1 << 16 };

typedef struct {
    Size size;
    float *weights;
    double total;
} Density;

static float contrast(Color a, Color b) {
    return (float)(abs(a.r * a.a - b.r * b.a) + abs(a.g * a.a - b.g * b.a) + abs(a.b * a.a - b.b * b.a)) / 255;
}

static float weight_at(const Frame *small, int x, int y, Placement placement) {
    Color here = frame_get(small, x, y);
    if (placement == PLACEMENT_DARK)
        return (1 - color_luma(here) / 255) * (float)here.a;
    return contrast(here, frame_get(small, min_int(x + 1, small->width - 1), y)) +
           contrast(here, frame_get(small, x, min_int(y + 1, small->height - 1)));
}

static double sum_weights(const Density *density) {
    double total = 0;
    for (size_t i = 0; i < (size_t)density->size.width * (size_t)density->size.height; i++)
        total += density->weights[i];
    return total;
}

static Size map_size(const Frame *picture, double pixels) {
    double scale = fmin(1, sqrt(fmax(SMALLEST_MAP, pixels) / picture->width / picture->height));
    return (Size){(int)ceil(picture->width * scale), (int)ceil(picture->height * scale)};
}

// Every part keeps some weight, so that plain areas get large cells and not none.
static bool map_density(Density *density, const Frame *picture, Scatter scatter, Error *error) {
    Size size = density->size = map_size(picture, (double)scatter.cells * MAP_PIXELS_A_CELL);
    size_t count = (size_t)size.width * (size_t)size.height;
    density->weights = memory_zeroed(count, sizeof(float), error);
    if (!density->weights)
        return false;
    if (scatter.placement != PLACEMENT_EVEN) {
        Frame small = {0};
        bool ok = resample(&small, picture, size, RESAMPLE_AREA, error);
        for (int y = 0; ok && y < size.height; y++)
            for (int x = 0; x < size.width; x++)
                density->weights[(size_t)y * (size_t)size.width + (size_t)x] =
                    weight_at(&small, x, y, scatter.placement);
        frame_free(&small);
        if (!ok ||
            (scatter.placement == PLACEMENT_DETAIL &&
             !blur_plane(density->weights, size.width, size.height, 0.3 * sqrt((double)count / scatter.cells), error)))
            return false;
    }
    float least = (float)(0.1 * sum_weights(density) / (double)count + 1e-3);
    for (size_t i = 0; i < count; i++)
        density->weights[i] = clampf(density->weights[i], 0, INFINITY) + least;
    density->total = sum_weights(density);
    return true;
}

typedef struct {
    const Density *density;
    Site *sites;
    int placed, count;
    double gathered, due; // weight
    Random random;
} Sowing;

// Walks a Hilbert curve over the square at x, y with sides (ax, ay) and (bx, by), and drops one site in each equal
// share of the weight. Neighbours on the curve are neighbours in the picture, so the sites neither clump nor leave
// holes.
static void sow(Sowing *sowing, int x, int y, int ax, int ay, int bx, int by) {
    const Density *density = sowing->density;
    int left = min_int(x, x + ax + bx), top = min_int(y, y + ay + by);
    if (left >= density->size.width || top >= density->size.height)
        return;
    if (abs(ax + bx) > 1) {
        ax /= 2;
        ay /= 2;
        bx /= 2;
        by /= 2;
        sow(sowing, x, y, bx, by, ax, ay);
        sow(sowing, x + ax, y + ay, ax, ay, bx, by);
        sow(sowing, x + ax + bx, y + ay + by, ax, ay, bx, by);
        sow(sowing, x + ax + 2 * bx, y + ay + 2 * by, -bx, -by, -ax, -ay);
        return;
    }
    sowing->gathered += density->weights[(size_t)top * (size_t)density->size.width + (size_t)left];
    while (sowing->placed < sowing->count && sowing->gathered >= sowing->due) {
        Site *site = &sowing->sites[sowing->placed];
        site->x = (float)(left + random_unit(&sowing->random));
        site->y = (float)(top + random_unit(&sowing->random));
        site->index = sowing->placed++;
        sowing->due = (sowing->placed + random_range(&sowing->random, 0.1, 0.9)) * density->total / sowing->count;
    }
}

static void rescale(Site *sites, int count, Size from, Size to) {
    for (Site *site = sites; site < sites + count; site++) {
        site->x *= (float)to.width / (float)from.width;
        site->y *= (float)to.height / (float)from.height;
    }
}

static bool round_weights(WeightMap *map, const Density *density, Error *error) {
    size_t count = (size_t)density->size.width * (size_t)density->size.height;
    *map = (WeightMap){density->size, memory_array(count, sizeof(int32_t), error)};
    if (!map->weights)
        return false;
    float most = 0;
    for (size_t i = 0; i < count; i++)
        most = density->weights[i] > most ? density->weights[i] : most;
    float scale = (HEAVIEST_WEIGHT - 1) / most;
    for (size_t i = 0; i < count; i++)
        map->weights[i] = 1 + (int32_t)(density->weights[i] * scale);
    return true;
}

// Lloyd's step: each site moves to its cell's centre of weight.
static bool relax_once(Site *sites, int count, Size size, const WeightMap *map, CellSum *sums, Error *error) {
    SiteGrid grid;
    bool ok = site_grid_open(&grid, size, sites, count, error) && diagram_sum_weights(&grid, map, sums, error);
    site_grid_close(&grid);
    for (int i = 0; ok && i < count; i++) {
        if (sums[i].weight == 0)
            continue;
        double share = 1 / (double)sums[i].weight;
        sites[i].x = (float)((double)sums[i].column * share + 0.5);
        sites[i].y = (float)((double)sums[i].row * share + 0.5);
    }
    return ok;
}

// The sites are in a picture of `size`.
static bool relax(Site *sites, Scatter scatter, Size size, const Density *density, Error *error) {
    WeightMap map = {0};
    CellSum *sums = memory_array((size_t)scatter.cells, sizeof *sums, error);
    bool ok = sums && round_weights(&map, density, error);
    for (int round = 0; ok && round < scatter.relax; round++)
        ok = relax_once(sites, scatter.cells, size, &map, sums, error);
    free(map.weights);
    free(sums);
    return ok;
}

Site *sites_place(const Frame *picture, Scatter scatter, uint64_t seed, Error *error) {
    Density density = {0};
    Site *sites = memory_zeroed((size_t)scatter.cells, sizeof *sites, error);
    bool ok = sites && map_density(&density, picture, scatter, error);
    if (ok) {
        int side = 1;
        while (side < max_int(density.size.width, density.size.height))
            side *= 2;
        sow(&(Sowing){&density, sites, .count = scatter.cells, .due = 0.5 * density.total / scatter.cells,
                      .random = random_stream(seed, 0)},
            0, 0, side, 0, 0, side);
        Size points = map_size(picture, (double)scatter.cells * RELAX_POINTS_A_CELL);
        rescale(sites, scatter.cells, density.size, points);
        ok = relax(sites, scatter, points, &density, error);
        rescale(sites, scatter.cells, points, frame_size(picture));
    }
    free(density.weights);
    if (!ok)
        free(sites);
    return ok ? sites : NULL;
}

void sites_drift(Site *moved, const Site *sites, int count, double radius, double turns, uint64_t seed) {
    for (int i = 0; i < count; i++) {
        Random random = random_stream(seed, (uint64_t)i + 1);
        double across = TAU * random_unit(&random), down = TAU * random_unit(&random);
        moved[i] = (Site){(float)(sites[i].x + radius * sin(across + TAU * turns)),
                          (float)(sites[i].y + radius * sin(down + TAU * turns)), i};
    }
}
