#include "fx/pixelize/blocks.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/pixelize/blocks_kernel.h"

// Blocks along the side of a square picture.
#define USUAL_BLOCKS 140.0
// How far the side may stray from that, as a ratio, to divide the picture evenly.
#define SIDE_LEEWAY 1.25

// Gaps in luma between a block's two parts, over which it comes to count as an edge or a line.
#define EDGE_FROM 16.0f
#define EDGE_FULL 64.0f
#define LINE_FROM 36.0f
#define LINE_FULL 100.0f
// How much steeper an edge is made.
#define EDGE_GAIN 3.0f

typedef struct {
    BlockSurvey survey;
    Frame *colors;
} Shrinking;

Size blocks_grid_size(Size picture, int side) {
    return (Size){divide_up(picture.width, side), divide_up(picture.height, side)};
}

int blocks_usual_side(Size picture) {
    double wanted = sqrt(size_area(picture)) / USUAL_BLOCKS, least_stray = log(SIDE_LEEWAY);
    int best = max_int((int)lround(wanted), 1);
    for (int side = 1; side <= wanted * SIDE_LEEWAY; side++) {
        double stray = fabs(log(side / wanted));
        if (picture.width % side == 0 && picture.height % side == 0 && stray < least_stray) {
            least_stray = stray;
            best = side;
        }
    }
    return best;
}

static float luma_at(const BlockSurvey *survey, int x, int y) {
    x = clamp_int(x, 0, survey->grid.width - 1);
    y = clamp_int(y, 0, survey->grid.height - 1);
    return survey->parts[(size_t)y * (size_t)survey->grid.width + (size_t)x].luma;
}

// How much darker (`sign` 1) or lighter (-1) a block is than what lies on both sides of it. Of two blocks that share a
// line, only the one with more of it counts, so the line stays one block wide.
static float ridge_depth(const BlockSurvey *survey, int x, int y, float sign) {
    float here = luma_at(survey, x, y), deepest = 0;
    for (int dy = 0; dy < 2; dy++) {
        int dx = 1 - dy;
        float before = sign * (luma_at(survey, x - dx, y - dy) - here);
        float after = sign * (luma_at(survey, x + dx, y + dy) - here);
        if (before <= 0 || after < 0)
            continue;
        before = fmaxf(before, sign * (luma_at(survey, x - 2 * dx, y - 2 * dy) - here));
        after = fmaxf(after, sign * (luma_at(survey, x + 2 * dx, y + 2 * dy) - here));
        deepest = fmaxf(deepest, fminf(before, after));
    }
    return deepest;
}

// How much of a block's colour is that of its dark part.
static float choose_dark_share(const BlockSurvey *survey, const BlockParts *block, int x, int y) {
    float gap =
        LUMA_OF(block->light[0] - block->dark[0], block->light[1] - block->dark[1], block->light[2] - block->dark[2]);
    float share = block->dark_share;
    if (gap <= EDGE_FROM)
        return share;
    float steep = clampf(0.5f + (share - 0.5f) * EDGE_GAIN, 0, 1);
    float chosen = share + (steep - share) * smoothstep_between(EDGE_FROM, EDGE_FULL, gap);
    if (gap <= LINE_FROM)
        return chosen;
    // The smaller part is a line if it crosses the block, and accounts for the block's standing out.
    bool is_dark = share <= 0.5f;
    float minor = is_dark ? share : 1 - share;
    float line =
        smoothstep_between(0.3f * minor * gap, 0.8f * minor * gap, ridge_depth(survey, x, y, is_dark ? 1 : -1)) *
        smoothstep_between(0.3f, 0.7f, minor * (float)survey->side) * smoothstep_between(LINE_FROM, LINE_FULL, gap);
    return chosen + ((is_dark ? 1.0f : 0.0f) - chosen) * line;
}

static void choose_colors(void *context, int top, int bottom) {
    const Shrinking *job = context;
    for (int y = top; y < bottom; y++) {
        for (int x = 0; x < job->colors->width; x++) {
            const BlockParts *block = &job->survey.parts[(size_t)y * (size_t)job->colors->width + (size_t)x];
            float share = choose_dark_share(&job->survey, block, x, y);
            uint8_t levels[3];
            for (int c = 0; c < 3; c++)
                levels[c] = to_byte(block->light[c] + (block->dark[c] - block->light[c]) * share);
            frame_set(job->colors, x, y, (Color){levels[0], levels[1], levels[2], block->alpha});
        }
    }
}

static bool shrink(Frame *colors, Frame *means, const Frame *picture, int side, Error *error) {
    Size size = blocks_grid_size(frame_size(picture), side);
    BlockParts *parts = memory_array((size_t)size.width * (size_t)size.height, sizeof *parts, error);
    Shrinking job = {{picture, side, size, parts, means}, colors};
    bool ok = parts && frame_shape(colors, size.width, size.height, picture->channels, error) &&
              frame_shape(means, size.width, size.height, picture->channels, error) &&
              pool_try(size.height, DISPATCH(blocks_survey_row), &job.survey, error);
    if (ok)
        pool_rows(size.height, size.width, choose_colors, &job);
    free(parts);
    return ok;
}

static bool start_anew(BlockGrid *grid, const Frame *picture, int side, Error *error) {
    Size size = blocks_grid_size(frame_size(picture), side);
    free(grid->moved);
    grid->side = side;
    grid->moved = memory_array((size_t)size.width, (size_t)size.height, error);
    if (!grid->moved)
        return false;
    if (side == 1)
        return frame_copy(&grid->colors, picture, error);
    return shrink(&grid->colors, &grid->means, picture, side, error);
}

bool blocks_update(BlockGrid *grid, const Frame *picture, int side, int tolerance, Error *error) {
    Size size = blocks_grid_size(frame_size(picture), side);
    grid->is_new = tolerance == 0 || side != grid->side || picture->channels != grid->colors.channels ||
                   !size_equal(size, frame_size(&grid->colors));
    if (grid->is_new)
        return start_anew(grid, picture, side, error);
    Frame colors = {0}, means = {0};
    BlockHold hold = {picture, picture, &grid->colors, &grid->colors, grid->moved, tolerance};
    if (side > 1)
        hold = (BlockHold){&means, &colors, &grid->means, &grid->colors, grid->moved, tolerance};
    bool ok = side == 1 || shrink(&colors, &means, picture, side, error);
    if (ok)
        pool_rows(size.height, size.width, DISPATCH(blocks_hold_rows), &hold);
    frame_free(&colors);
    frame_free(&means);
    return ok;
}

double blocks_work_bytes(Size picture, int side) {
    size_t each = side == 1 ? sizeof(Color) : sizeof(BlockParts) + 4 * sizeof(Color);
    return size_area(blocks_grid_size(picture, side)) * (double)(each + 1);
}

void blocks_free(BlockGrid *grid) {
    frame_free(&grid->colors);
    frame_free(&grid->means);
    free(grid->moved);
}
