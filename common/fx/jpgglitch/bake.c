#include "fx/jpgglitch/bake.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/jpgglitch/misread.h"
#include "fx/jpgglitch/overflow.h"

#include <string.h>

// How far damage may move a block's mean chroma, so that the picture still shows through.
static const double CHROMA_LIMIT_LEVELS = 72;

typedef struct {
    const ParsedJpeg *parsed;
    const Damage *damage;
    JpegCoefficients baked;
    McuDrift *drifts; // for each MCU, what all the hits add up to
    bool *garbled;
    double tint_limits[JPEG_MAX_PLANES]; // in quantized DC
} Baking;

static void add_drift(McuDrift *to, const McuDrift *from, int sign) {
    to->slide += sign * from->slide;
    for (int c = 0; c < JPEG_MAX_PLANES; c++)
        to->tint[c] += sign * from->tint[c];
}

static void sum_bands(Baking *baking) {
    for (int i = 0; i < baking->damage->scan_hit_count; i++) {
        const ScanHit *hit = &baking->damage->scan_hits[i];
        add_drift(&baking->drifts[hit->junk_end], &hit->drift, 1);
        add_drift(&baking->drifts[hit->band_end], &hit->drift, -1);
    }
    for (int m = 1; m < baking->parsed->mcu_count; m++)
        add_drift(&baking->drifts[m], &baking->drifts[m - 1], 1);
}

// A level past the limit folds back, so heavy damage keeps changing colour instead of sticking at the extreme.
static int16_t tinted(const Baking *baking, int plane, int dc, double tint) {
    double limit = baking->tint_limits[plane];
    if (fabs(tint) > limit) {
        double turns = (tint - limit) / (4 * limit);
        tint = round(fabs(4 * (turns - floor(turns)) - 2) * limit - limit);
    }
    return (int16_t)clamp(dc + tint, INT16_MIN, INT16_MAX);
}

static void bake_rows(void *context, int top, int bottom) {
    const Baking *baking = context;
    const ParsedJpeg *parsed = baking->parsed;
    const JpegCoefficients *clean = &parsed->clean, *baked = &baking->baked;
    const ScanCode *code = &parsed->code;
    int width = clean->mcus.width;
    for (int row = top; row < bottom; row++) {
        for (int column = 0; column < width; column++) {
            const McuDrift *drift = &baking->drifts[row * width + column];
            int source = wrap_int(column + drift->slide, width);
            bool garbled = baking->garbled[row * width + source] && !code->dc_only;
            JpegBlock wrong[MCU_MAX_BLOCKS];
            if (garbled)
                entropy_decode(&baking->damage->code, parsed->bits.data,
                               &(size_t){parsed->starts[row * width + source]}, wrong);
            for (int b = 0; b < code->block_count; b++) {
                int c = code->blocks[b].plane, index = code->blocks[b].index;
                const int16_t *from = jpg_block(clean, &clean->planes[c], source, row, index);
                int16_t *to = jpg_block(baked, &baked->planes[c], column, row, index);
                memcpy(to, garbled ? wrong[b] : from, sizeof(JpegBlock));
                to[0] = tinted(baking, c, from[0], drift->tint[c]);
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

static bool bake_blocks(Baking *baking, Error *error) {
    const Damage *damage = baking->damage;
    for (int c = 0; c < baking->baked.plane_count; c++) {
        memcpy(baking->baked.planes[c].steps, damage->steps[c], sizeof damage->steps[c]);
        double levels = c == 0 ? damage->luma_limit : CHROMA_LIMIT_LEVELS;
        baking->tint_limits[c] = ceil(DC_PER_LEVEL * levels / fmax(damage->steps[c][0], 1));
    }
    sum_bands(baking);
    if (damage->huffman_strength > 0 && !misread_scan(baking->parsed, damage, baking->drifts, baking->garbled, error))
        return false;
    pool_rows(baking->baked.mcus.height, baking->baked.mcus.width * JPEG_BLOCK, bake_rows, baking);
    for (int i = 0; i < damage->scan_hit_count; i++)
        lay_junk(baking, &damage->scan_hits[i]);
    overflow_clip(&baking->baked);
    return true;
}

bool bake_damage(const ParsedJpeg *parsed, const Damage *damage, Buffer *out, Error *error) {
    Baking baking = {parsed, damage, .drifts = memory_zeroed((size_t)parsed->mcu_count + 1, sizeof(McuDrift), error),
                     .garbled = memory_zeroed((size_t)parsed->mcu_count, sizeof(bool), error)};
    bool ok = baking.drifts && baking.garbled && jpg_coefficients_like(&baking.baked, &parsed->clean, error) &&
              bake_blocks(&baking, error) && jpg_coefficients_write(&baking.baked, out, error);
    jpg_coefficients_free(&baking.baked);
    free(baking.garbled);
    free(baking.drifts);
    return ok;
}
