#include "fx/voronoize/mosaic.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/random.h"
#include "fx/voronoize/paint_kernel.h"

// Glass is richer and lighter than what it pictures, and no two panes are of one melt.
static const float GLASS_CHROMA_GAIN = 1.8f, GLASS_DARKEST = 0.22f, GLASS_LIGHTNESS_GAIN = 0.69f;
// Chroma gains less as it nears this, so that vivid panes stay within sRGB.
static const float GLASS_VIVID_CHROMA = 0.3f;
static const double GLASS_LIGHTNESS_SPREAD = 0.035, GLASS_TINT_SPREAD = 0.016;
// A pane is shaded this far from its lead, as a share of the cells' spacing.
static const double GLASS_RIM = 0.16;
// Pixels. Under a border this thin, a pixel's nearest edge is as good as that with its second nearest site.
static const double HAIRLINE = 1;
enum { WIDEST_BORDER_IN_CELLS = 4 };

typedef struct {
    const Mosaic *mosaic;
    const Frame *picture;
    const CellSum *sums;
} Measuring;

// A cell too small to hold a pixel takes the colour under its site.
static Color mean_color(const CellSum *sum, const Frame *picture, Site site) {
    if (sum->pixels == 0)
        return frame_get(picture, (int)clamp(site.x, 0, picture->width - 1),
                         (int)clamp(site.y, 0, picture->height - 1));
    float share = sum->a ? 1 / (float)sum->a : 0;
    return (Color){to_byte((float)sum->r * share), to_byte((float)sum->g * share), to_byte((float)sum->b * share),
                   picture->channels == 4 ? to_byte((float)sum->a / (float)sum->pixels) : 255};
}

static Color glass_color(Color color, Random random) {
    Oklab lab = color_to_oklab(color);
    lab.l =
        GLASS_DARKEST + GLASS_LIGHTNESS_GAIN * lab.l + (float)(GLASS_LIGHTNESS_SPREAD * random_range(&random, -1, 1));
    float gain = GLASS_CHROMA_GAIN / (1 + sqrtf(lab.a * lab.a + lab.b * lab.b) / GLASS_VIVID_CHROMA);
    lab.a = gain * lab.a + (float)(GLASS_TINT_SPREAD * random_range(&random, -1, 1));
    lab.b = gain * lab.b + (float)(GLASS_TINT_SPREAD * random_range(&random, -1.5, 1.5));
    Color glass = color_from_oklab(lab);
    glass.a = color.a;
    return glass;
}

// A dot's radius as a share of its cell's, so that it looks as dark as the cell. The darkest close the gaps between
// them.
static float dot_share(Color color) {
    float darkness = fmaxf(1 - color_luma(color) / 255, 0) * (float)color.a / 255;
    return darkness * (0.95f + 0.15f * darkness);
}

static void measure_cells(void *context, int first, int last) {
    const Measuring *job = context;
    const Mosaic *mosaic = job->mosaic;
    for (int i = first; i < last; i++) {
        mosaic->colors[i] = mean_color(&job->sums[i], job->picture, mosaic->sites[i]);
        mosaic->radii[i] = sqrtf((float)job->sums[i].pixels * (float)(2 / TAU));
        if (mosaic->look.style == MOSAIC_GLASS)
            mosaic->colors[i] = glass_color(mosaic->colors[i], random_stream(~mosaic->seed, (uint64_t)i));
        if (mosaic->look.style == MOSAIC_STIPPLE)
            mosaic->radii[i] *= dot_share(mosaic->colors[i]);
    }
}

bool mosaic_open(Mosaic *mosaic, const Frame *picture, const Site *sites, int count, MosaicLook look, uint64_t seed,
                 Error *error) {
    enum { PIXELS_OF_WORK_A_CELL = 16 };
    static const double border_shares[] = {
        [MOSAIC_FLAT] = 0.025, [MOSAIC_GLASS] = 0.115, [MOSAIC_STIPPLE] = 0, [MOSAIC_DISTANCE] = 0};
    double spacing = site_spacing(frame_size(picture), count);
    look.border =
        isnan(look.border) ? border_shares[look.style] * spacing : fmin(look.border, WIDEST_BORDER_IN_CELLS * spacing);
    *mosaic = (Mosaic){look, seed, sites};
    mosaic->colors = memory_array((size_t)count, sizeof *mosaic->colors, error);
    mosaic->radii = memory_array((size_t)count, sizeof *mosaic->radii, error);
    CellSum *sums = memory_array((size_t)count, sizeof *sums, error);
    bool ok = mosaic->colors && mosaic->radii && sums &&
              site_grid_open(&mosaic->grid, frame_size(picture), sites, count, error) &&
              diagram_sum_colors(&mosaic->grid, picture, sums, error);
    if (ok)
        pool_rows(count, PIXELS_OF_WORK_A_CELL, measure_cells, &(Measuring){mosaic, picture, sums});
    free(sums);
    return ok;
}

void mosaic_close(Mosaic *mosaic) {
    site_grid_close(&mosaic->grid);
    free(mosaic->radii);
    free(mosaic->colors);
}

bool mosaic_paint(const Mosaic *mosaic, const Frame *frame, Error *error) {
    double spacing = site_spacing(mosaic->grid.size, mosaic->grid.count);
    Painting job = {*mosaic, *frame, (float)(mosaic->look.border / 2), (float)spacing, (float)(GLASS_RIM * spacing)};
    float reach = job.half_border + 0.5f;
    if (mosaic->look.style == MOSAIC_GLASS)
        return diagram_visit(&mosaic->grid, SEARCH_CANDIDATES, reach + job.half_border + job.rim,
                             DISPATCH(paint_glass_tile), &job, error);
    if (mosaic->look.style == MOSAIC_STIPPLE)
        return diagram_visit(&mosaic->grid, SEARCH_CANDIDATES, 0.5f + DOT_OVERHANG * job.spacing,
                             DISPATCH(paint_dots_tile), &job, error);
    if (mosaic->look.style == MOSAIC_FLAT && mosaic->look.border <= HAIRLINE)
        return diagram_visit(&mosaic->grid, SEARCH_PAIRS, reach, DISPATCH(paint_hairline_tile), &job, error);
    return diagram_visit(&mosaic->grid, SEARCH_CANDIDATES, reach, DISPATCH(paint_cells_tile), &job, error);
}
