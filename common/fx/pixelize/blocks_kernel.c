#include "fx/pixelize/blocks_kernel.h"

#include "base/maths.h"
#include "base/memory.h"
#include "image/pixels.h"

// Planes with a number for each column of pixels in a row of blocks. Colours are weighted by alpha.
enum { SUM_ALL = 0, SUM_DARK = 4, MEAN_LUMA = 8, PLANES };

typedef struct {
    float *planes[PLANES];
    int top, bottom;
} ColumnSums;

SIMD_INLINE void sum_columns(const Frame *picture, const ColumnSums *sums, bool dark_only, int channels) {
    float *const *to = sums->planes + (dark_only ? SUM_DARK : SUM_ALL);
    for (int x = 0; x < picture->width; x += LANES) {
        Pixels sum = {0};
        f32x8 limit = f32x8_load(sums->planes[MEAN_LUMA] + x);
        for (int y = sums->top; y < sums->bottom; y++) {
            Pixels p = pixels_unpack(pixels_load(frame_pixel(picture, x, y), channels));
            f32x8 weight = channels == 4 ? p.a : f32x8_all(1);
            if (dark_only)
                weight = f32x8_select(LUMA_OF(p.r, p.g, p.b) < limit, weight, f32x8_all(0));
            sum = (Pixels){sum.r + p.r * weight, sum.g + p.g * weight, sum.b + p.b * weight, sum.a + weight};
        }
        f32x8_store(to[0] + x, sum.r);
        f32x8_store(to[1] + x, sum.g);
        f32x8_store(to[2] + x, sum.b);
        f32x8_store(to[3] + x, sum.a);
    }
}

static void sum_block(float *const *planes, int left, int right, float sum[4]) {
    float r = 0, g = 0, b = 0, weight = 0;
    for (int x = left; x < right; x++) {
        r += planes[0][x];
        g += planes[1][x];
        b += planes[2][x];
        weight += planes[3][x];
    }
    memcpy(sum, (float[]){r, g, b, weight}, 4 * sizeof *sum);
}

static void take_means(const BlockSurvey *job, const ColumnSums *sums, int row, BlockParts *parts) {
    for (int column = 0; column < job->grid.width; column++) {
        BlockParts *block = &parts[column];
        int left = column * job->side, right = min_int(left + job->side, job->picture->width);
        float all[4];
        sum_block(sums->planes + SUM_ALL, left, right, all);
        float scale = all[3] > 0 ? 1 / all[3] : 0;
        // Until the block is parted, `light` is the mean and `dark_share` the inverse of the whole weight.
        *block = (BlockParts){.light = {all[0] * scale, all[1] * scale, all[2] * scale}, .dark_share = scale};
        block->luma = LUMA_OF(block->light[0], block->light[1], block->light[2]);
        float area = (float)(right - left) * (float)(sums->bottom - sums->top);
        block->alpha = job->picture->channels == 4 ? to_byte(all[3] / area) : 255;
        frame_set(job->means, column, row,
                  (Color){to_byte(block->light[0]), to_byte(block->light[1]), to_byte(block->light[2]), block->alpha});
        for (int x = left; x < right; x++)
            sums->planes[MEAN_LUMA][x] = block->luma;
    }
}

static void part_blocks(const BlockSurvey *job, const ColumnSums *sums, BlockParts *parts) {
    const float least_share = 1e-3f;
    for (int column = 0; column < job->grid.width; column++) {
        BlockParts *block = &parts[column];
        int left = column * job->side;
        float dark[4];
        sum_block(sums->planes + SUM_DARK, left, min_int(left + job->side, job->picture->width), dark);
        float share = dark[3] * block->dark_share;
        block->dark_share = share;
        if (share < least_share || share > 1 - least_share) {
            memcpy(block->dark, block->light, sizeof block->dark);
            continue;
        }
        float per_dark = 1 / dark[3], per_light = 1 / (1 - share);
        for (int c = 0; c < 3; c++) {
            block->dark[c] = dark[c] * per_dark;
            block->light[c] = (block->light[c] - share * block->dark[c]) * per_light;
        }
    }
}

SIMD_INLINE void survey_row(const BlockSurvey *job, const ColumnSums *sums, int row, int channels) {
    BlockParts *parts = job->parts + (size_t)row * (size_t)job->grid.width;
    sum_columns(job->picture, sums, false, channels);
    take_means(job, sums, row, parts);
    sum_columns(job->picture, sums, true, channels);
    part_blocks(job, sums, parts);
}

bool KERNEL(blocks_survey_row)(void *survey, int row, Error *error) {
    const BlockSurvey *job = survey;
    size_t stride = (size_t)job->picture->width + LANES;
    float *planes = memory_zeroed(PLANES * stride, sizeof *planes, error);
    if (!planes)
        return false;
    ColumnSums sums = {.top = row * job->side, .bottom = min_int((row + 1) * job->side, job->picture->height)};
    for (int i = 0; i < PLANES; i++)
        sums.planes[i] = planes + (size_t)i * stride;
    if (job->picture->channels == 4)
        survey_row(job, &sums, row, 4);
    else
        survey_row(job, &sums, row, 3);
    free(planes);
    return true;
}

SIMD_INLINE i32x8 channel_gap(i32x8 a, i32x8 b, int shift) {
    i32x8 gap = (a >> shift & 255) - (b >> shift & 255);
    return i32x8_max(gap, -gap);
}

SIMD_INLINE void hold_run(BlockHold job, size_t first, int count, int channels) {
    for (size_t at = first; count > 0; count -= LANES, at += LANES) {
        size_t byte = at * (size_t)channels;
        i32x8 mean = pixels_load(job.means->pixels + byte, channels);
        i32x8 held = pixels_load_exactly(job.held_means->pixels + byte, channels, count);
        i32x8 gap = channel_gap(mean, held, 0) + channel_gap(mean, held, 8) + channel_gap(mean, held, 16);
        i32x8 moved = (gap > 3 * job.tolerance) | (channel_gap(mean, held, 24) > 0);
        uint8_t flags[LANES];
        i32x8_store_bytes(count >= LANES ? job.moved + at : flags, -moved);
        if (count < LANES)
            memcpy(job.moved + at, flags, (size_t)count);
        pixels_store(job.held_means->pixels + byte, channels, count, i32x8_select(moved, mean, held));
        if (job.held_colors != job.held_means)
            pixels_store(job.held_colors->pixels + byte, channels, count,
                         i32x8_select(moved, pixels_load(job.colors->pixels + byte, channels),
                                      pixels_load_exactly(job.held_colors->pixels + byte, channels, count)));
    }
}

void KERNEL(blocks_hold_rows)(void *hold, int top, int bottom) {
    const BlockHold *job = hold;
    int width = job->means->width;
    if (job->means->channels == 4)
        hold_run(*job, (size_t)top * (size_t)width, (bottom - top) * width, 4);
    else
        hold_run(*job, (size_t)top * (size_t)width, (bottom - top) * width, 3);
}
