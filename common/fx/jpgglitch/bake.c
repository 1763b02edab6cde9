#include "fx/jpgglitch/bake.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/jpgglitch/overflow.h"

#include <string.h>

// How far damage may move a block's mean level, so that the picture still shows through.
static const double tint_limits[JPEG_MAX_PLANES] = {56, 72, 72};
#define STREAK_SHARE_OF_WIDTH 0.03

// What the bands that cover an MCU add up to.
typedef struct {
    int slide, tint[JPEG_MAX_PLANES];
} Drift;

typedef struct {
    const ParsedJpeg *parsed;
    const Damage *damage;
    JpegCoefficients baked;
    Drift *drifts;
} Baking;

static void add_drift(Drift *to, int slide, const int *tint, int sign) {
    to->slide += sign * slide;
    for (int c = 0; c < JPEG_MAX_PLANES; c++)
        to->tint[c] += sign * tint[c];
}

static void sum_drifts(Baking *baking, const ScanHit *hits, size_t count) {
    for (const ScanHit *hit = hits; hit < hits + count; hit++) {
        add_drift(&baking->drifts[hit->junk_end], hit->slide, hit->tint, 1);
        add_drift(&baking->drifts[hit->band_end], hit->slide, hit->tint, -1);
    }
    for (int m = 1; m < baking->parsed->mcu_count; m++)
        add_drift(&baking->drifts[m], baking->drifts[m - 1].slide, baking->drifts[m - 1].tint, 1);
}

// A level past the limit folds back, so heavy damage keeps changing colour instead of sticking at the extreme.
static int16_t tinted(const Baking *baking, int plane, int dc, double tint) {
    double limit = ceil(8 * tint_limits[plane] / baking->damage->steps[plane][0]);
    if (fabs(tint) > limit)
        tint = fabs(fmod(fmod(tint - limit, 4 * limit) + 4 * limit, 4 * limit) - 2 * limit) - limit;
    return (int16_t)clamp(dc + tint, INT16_MIN, INT16_MAX);
}

// Rereads an MCU with the swapped tables, and adds what that does to the DC level to `streak`. False if nothing
// changes.
static bool misread(const Baking *baking, int mcu, JpegBlock *wrong, double *streak) {
    const ParsedJpeg *parsed = baking->parsed;
    JpegBlock right[MCU_MAX_BLOCKS];
    size_t end = parsed->starts[mcu];
    entropy_decode(&baking->damage->code, parsed->bits.data, &end, NULL);
    if (end == parsed->starts[mcu + 1])
        return false;
    entropy_decode(&baking->damage->code, parsed->bits.data, &(size_t){parsed->starts[mcu]}, wrong);
    entropy_decode(&parsed->code, parsed->bits.data, &(size_t){parsed->starts[mcu]}, right);
    for (int b = 0; b < parsed->code.block_count; b++)
        streak[parsed->code.blocks[b].plane] += wrong[b][0] - right[b][0];
    return !parsed->code.dc_only;
}

static void bake_rows(void *context, int top, int bottom) {
    const Baking *baking = context;
    const JpegCoefficients *clean = &baking->parsed->clean, *baked = &baking->baked;
    const ScanCode *code = &baking->parsed->code;
    int width = clean->mcus.width;
    double fading = exp(-1 / (STREAK_SHARE_OF_WIDTH * width));
    for (int row = top; row < bottom; row++) {
        double streak[JPEG_MAX_PLANES] = {0};
        for (int column = 0; column < width; column++) {
            const Drift *drift = &baking->drifts[row * width + column];
            int source = wrap_int(column + drift->slide, width);
            JpegBlock wrong[MCU_MAX_BLOCKS];
            for (int c = 0; c < JPEG_MAX_PLANES; c++)
                streak[c] *= fading;
            bool garbled = baking->damage->code_changed && misread(baking, row * width + source, wrong, streak);
            for (int b = 0; b < code->block_count; b++) {
                int c = code->blocks[b].plane, index = code->blocks[b].index;
                const int16_t *from = jpg_block(clean, &clean->planes[c], source, row, index);
                int16_t *to = jpg_block(baked, &baked->planes[c], column, row, index);
                memcpy(to, garbled ? wrong[b] : from, sizeof(JpegBlock));
                to[0] = tinted(baking, c, from[0], drift->tint[c] + round(streak[c]));
            }
        }
    }
}

static void lay_junk(const Baking *baking, const ScanHit *hit) {
    const ScanCode *code = &baking->parsed->code;
    const JpegCoefficients *baked = &baking->baked;
    size_t position = 0;
    double levels[JPEG_MAX_PLANES] = {0};
    for (int m = hit->first; m < hit->junk_end; m++) {
        JpegBlock junk[MCU_MAX_BLOCKS];
        entropy_decode(code, hit->filler.data, &position, junk);
        for (int b = 0; b < code->block_count; b++) {
            int c = code->blocks[b].plane;
            int16_t *to = jpg_block(baked, &baked->planes[c], m % baked->mcus.width, m / baked->mcus.width,
                                    code->blocks[b].index);
            levels[c] += junk[b][0];
            junk[b][0] = tinted(baking, c, to[0], levels[c]);
            memcpy(to, junk[b], code->dc_only ? sizeof *to : sizeof(JpegBlock));
        }
    }
}

bool bake_damage(const ParsedJpeg *parsed, const Damage *damage, Buffer *out, Error *error) {
    const ScanHit *hits = (const ScanHit *)damage->scan_hits.data;
    size_t hit_count = damage->scan_hits.size / sizeof *hits;
    Baking baking = {parsed, damage, .drifts = memory_zeroed((size_t)parsed->mcu_count + 1, sizeof(Drift), error)};
    bool ok = baking.drifts && jpg_coefficients_like(&baking.baked, &parsed->clean, error);
    if (ok) {
        for (int c = 0; c < baking.baked.plane_count; c++)
            memcpy(baking.baked.planes[c].steps, damage->steps[c], sizeof damage->steps[c]);
        if (hit_count > 0)
            sum_drifts(&baking, hits, hit_count);
        pool_rows(baking.baked.mcus.height, baking.baked.mcus.width * JPEG_BLOCK, bake_rows, &baking);
        for (size_t i = 0; i < hit_count; i++)
            lay_junk(&baking, &hits[i]);
        overflow_clip(&baking.baked);
        ok = jpg_coefficients_write(&baking.baked, out, error);
    }
    jpg_coefficients_free(&baking.baked);
    free(baking.drifts);
    return ok;
}
