#include "fx/pixelize/effect.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/pixelize/blocks.h"
#include "fx/pixelize/diffusion.h"
#include "fx/pixelize/dither_kernel.h"
#include "fx/pixelize/quantize.h"
#include "fx/pixelize/silhouette.h"

typedef enum {
    DITHER_NONE,
    DITHER_BAYER2,
    DITHER_BAYER4,
    DITHER_BAYER8,
    DITHER_BLUE,
    DITHER_FLOYD,
    DITHER_ATKINSON
} DitherMethod;

enum { LEVELS_AUTO, LEVELS_NONE };
enum { USUAL_COLORS = 16 };

// With no method named: flat areas, and a pattern where they meet.
#define USUAL_STRENGTH 0.6

// Levels of change that are taken for noise. A block's mean has less of it than a pixel.
#define HOLD_ANY_BLOCK 2.0
#define HOLD_ONE_PIXEL 12.0

typedef struct {
    Asset palette;
    int colors, pixel, dither, levels, hold;
    double strength;
    bool native;
    Color outline;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"palette", AT(palette), "NAME|FILE", "the colours to use: a palette file or one of", .choices = palette_names,
     .asset = ASSET_PALETTE, .excludes = "colors"},
    {"colors", AT(colors), "N", "find this many colours in the picture (default: 16)", .min = 2,
     .max = INDEXED_MAX_COLORS, .unit = UNIT_COUNT},
    {"pixel", AT(pixel), "N", "the side of a block, in pixels (default: to suit the input)", .min = 1, .max = 4096,
     .unit = UNIT_PIXELS},
    {"native", AT(native), NULL, "write one pixel for each block"},
    {"outline", AT(outline), "COLOUR", "draw a line of one block round a cut-out"},
    {"dither", AT(dither), "METHOD", "how colours are mixed (default: bayer4 at strength 0.6)",
     OPTION_CHOICES("none", "bayer2", "bayer4", "bayer8", "blue", "floyd", "atkinson")},
    {"strength", AT(strength), "0..1", "of the dither (default: 1 if a method is named)", .max = 1, .unit = UNIT_SHARE},
    {"levels", AT(levels), "HOW", "fit the picture's tones to the palette, or leave them", .initial = "auto",
     OPTION_CHOICES("auto", "none")},
    {"hold", AT(hold), "LEVELS", "in video, ignore changes up to this size (default: to suit the blocks)", .max = 255,
     .unit = UNIT_LEVELS},
    {0},
};

// What lasts from frame to frame.
typedef struct {
    BlockGrid grid;
    Levels levels; // of the frame that the inks were fitted to
    Inks *inks;
    MixTable mixes;
    DitherPattern pattern;
    uint8_t *indices; // each block's ink
    float strength;   // that they were chosen with
} PixelArt;

static int block_side(const FrameJob *job) {
    const Params *params = job->params;
    return params->pixel == OPTION_UNSET ? blocks_usual_side(job->in_size) : params->pixel;
}

static DitherMethod dither_method(const Params *params) {
    return params->dither == OPTION_UNSET ? DITHER_BAYER4 : (DitherMethod)params->dither;
}

static float dither_strength(const Params *params) {
    if (!isnan(params->strength))
        return (float)params->strength;
    return params->dither == OPTION_UNSET ? (float)USUAL_STRENGTH : 1;
}

static bool open_effect(EffectSetup *setup, Error *error) {
    const Params *params = setup->params;
    setup->plan.memory = REMEMBERS_OUTPUT;
    if (params->palette.palette && !inks_check_palette(params->palette.palette, error))
        return FAIL_IN(error, "%s", params->palette.label);
    return true;
}

static StateKey art_key(const FrameJob *job) {
    const Params *params = job->params;
    return (StateKey){{params->colors, params->dither, params->levels, job->in_size.width, job->in_size.height}};
}

static bool prepare_art(const FrameJob *job, Error *error) {
    PixelArt *art = job->state;
    DitherMethod method = dither_method(job->params);
    if (method == DITHER_BLUE)
        pattern_blue_noise(&art->pattern, job->seed);
    else
        pattern_bayer(&art->pattern, method == DITHER_BAYER2 ? 2 : method == DITHER_BAYER4 ? 4 : 8);
    art->inks = memory_zeroed(1, sizeof *art->inks, error);
    return art->inks;
}

static void free_art(void *state) {
    PixelArt *art = state;
    blocks_free(&art->grid);
    free(art->inks);
    free((void *)art->mixes.cells);
    free(art->indices);
}

static bool choose_inks(PixelArt *art, const Params *params, Error *error) {
    const Frame *blocks = &art->grid.colors;
    const Palette *given = params->palette.palette;
    if (given) {
        bool is_drawn_in_it = inks_cover_picture(given, blocks);
        bool fits = params->levels == LEVELS_AUTO && !is_drawn_in_it;
        inks_prepare(art->inks, given, fits ? &art->levels : NULL, true);
    } else {
        Palette *found = memory_array(1, sizeof *found, error);
        int most = params->colors == OPTION_UNSET ? USUAL_COLORS : params->colors;
        bool ok = found && quantize_find_palette(found, blocks, most, error);
        if (ok)
            inks_prepare(art->inks, found, NULL, false);
        free(found);
        if (!ok)
            return false;
    }
    return mixes_reset(&art->mixes, art->inks, dither_method(params) == DITHER_NONE, error);
}

// `may_keep` says that the inks and the blocks that have not moved are those of the last frame.
static bool dither(PixelArt *art, const Params *params, bool may_keep, Error *error) {
    const Frame *blocks = &art->grid.colors;
    DitherMethod method = dither_method(params);
    float strength = dither_strength(params);
    if (art->grid.is_new) {
        free(art->indices);
        art->indices = memory_array((size_t)blocks->width, (size_t)blocks->height, error);
        if (!art->indices)
            return false;
    }
    const uint8_t *moved = may_keep && strength == art->strength ? art->grid.moved : NULL;
    art->strength = strength;
    if (method == DITHER_FLOYD || method == DITHER_ATKINSON)
        return diffusion_run(&(Diffusion){blocks, art->inks, method == DITHER_ATKINSON, strength, moved, art->indices},
                             error);
    pool_rows(blocks->height, blocks->width, DISPATCH(dither_ordered_rows),
              &(OrderedDither){blocks, &art->mixes, &art->pattern, strength, art->indices});
    return true;
}

static Size output_size(const FrameJob *job) {
    const Params *params = job->params;
    return params->native ? blocks_grid_size(job->in_size, block_side(job)) : job->in_size;
}

static double work_bytes(const FrameJob *job) {
    return blocks_work_bytes(job->in_size, block_side(job));
}

static bool paint(FrameJob *job, const PixelArt *art, Error *error) {
    const Params *params = job->params;
    const Frame *blocks = &art->grid.colors;
    if (blocks->channels == 3 && params->outline.a > 0 && job->index == 0)
        return FAIL(error, "--outline goes round a cut-out, and this picture has no transparency");
    Size size = output_size(job);
    int side = params->native ? 1 : art->grid.side;
    Frame cut = {0};
    if (!frame_shape(job->out, size.width, size.height, blocks->channels, error) ||
        (blocks->channels == 4 && !silhouette_cut(&cut, blocks, error)))
        return false;
    pool_rows(blocks->height, size.width * min_int(side, size.height), DISPATCH(dither_paint_rows),
              &(BlockPainting){cut.pixels ? &cut : blocks, art->indices, art->inks->colors, side, job->out});
    if (params->outline.a > 0)
        silhouette_outline(job->out, &cut, side, params->outline);
    frame_free(&cut);
    job->out->extras->is_indexed = true;
    return true;
}

static bool render(FrameJob *job, Error *error) {
    const Params *params = job->params;
    PixelArt *art = job->state;
    int side = block_side(job);
    int hold = params->hold == OPTION_UNSET ? (int)(HOLD_ANY_BLOCK + HOLD_ONE_PIXEL / sqrt(side)) : params->hold;
    if (!blocks_update(&art->grid, job->in, side, hold, error))
        return false;
    Levels levels = levels_measure(&art->grid.colors);
    bool needs_inks = art->inks->count == 0 || levels_are_outgrown(art->levels, levels);
    if (needs_inks) {
        art->levels = levels;
        if (!choose_inks(art, params, error))
            return false;
    }
    if (!dither(art, params, !needs_inks && !art->grid.is_new, error))
        return false;
    return !job->needs.pixels || paint(job, art, error);
}

const Effect pixelize_effect = {
    .command = {"pixelize", "Turn a photo or a video into pixel art.",
                "pixelize --palette gameboy photo.jpg > gameboy.png", .options = options,
                .main_options = "palette pixel dither strength", .params_size = sizeof(Params)},
    .open = open_effect,
    .state_size = sizeof(PixelArt),
    .state_key = art_key,
    .prepare = prepare_art,
    .free_state = free_art,
    .output_size = output_size,
    .work_bytes = work_bytes,
    .render = render,
};
