#include "fx/datamosh/blocks.h"

#include "base/memory.h"
#include "base/random.h"

static const float STUMBLE_PUSH = 1.5f, FLUID_PUSH = 1.5f;
static const float FLUID_SECONDS = 0.6f; // over which motion is averaged
static const float LEAST_MOTION = 0.1f;  // pixels a frame; less is noise

// Blocks heal in patches, of which the shorter side has this many, with a share of single blocks.
static const double PATCHES = 4, SCATTER = 0.08;

// Parts of the healing time: when the first block heals, how long each takes, and when what is left begins to fade.
static const float FIRST_HEALING = 0.3f, HEALING_SPAN = 0.25f, FADE_FROM = 0.8f;

// A block that matches badly heals sooner, as an encoder would send it afresh: by this rank a second for each level.
static const float WEAR = 0.015f;

// The range of ranks over which --amount fades a block out.
static const float AMOUNT_SOFTNESS = 0.2f;

typedef struct Block {
    float rank; // 0..1; the highest heals first
    float wear;
    Motion held;          // for bloom and fluid
    float owed_x, owed_y; // the fractions of a pixel that it has yet to move, since whole ones keep it sharp
} Block;

void mosh_blocks_free(MoshBlocks *blocks) {
    free(blocks->blocks);
    free(blocks->steps);
}

bool mosh_blocks_fit(MoshBlocks *blocks, MotionGrid grid, uint64_t seed, Error *error) {
    if (grid.side == blocks->grid.side && size_equal(grid.size, blocks->grid.size))
        return true;
    mosh_blocks_free(blocks);
    blocks->grid = grid;
    blocks->blocks = memory_zeroed(motion_grid_count(grid), sizeof(Block), error);
    blocks->steps = memory_array(motion_grid_count(grid), sizeof(BlockStep), error);
    if (!blocks->blocks || !blocks->steps)
        return false;
    mosh_blocks_begin(blocks, seed);
    return true;
}

static double lattice(uint64_t seed, int x, int y) {
    Random random = random_stream(seed, (uint64_t)y << 32 | (uint64_t)x);
    return random_unit(&random);
}

static double patches(uint64_t seed, double x, double y) {
    int left = (int)x, top = (int)y;
    double across = smoothstep(x - left);
    return lerp(lerp(lattice(seed, left, top), lattice(seed, left + 1, top), across),
                lerp(lattice(seed, left, top + 1), lattice(seed, left + 1, top + 1), across), smoothstep(y - top));
}

void mosh_blocks_begin(MoshBlocks *blocks, uint64_t seed) {
    MotionGrid grid = blocks->grid;
    double step = PATCHES / min_int(grid.columns, grid.rows);
    seed = random_key(seed, (uint64_t)blocks->moshes);
    Block *block = blocks->blocks;
    for (int y = 0; y < grid.rows; y++) {
        for (int x = 0; x < grid.columns; x++, block++) {
            block->rank = (float)smoothstep(lerp(patches(seed, x * step, y * step), lattice(~seed, x, y), SCATTER));
            block->wear = 0;
        }
    }
}

void mosh_blocks_hold(MoshBlocks *blocks, const Motion *field) {
    for (size_t i = 0; i < motion_grid_count(blocks->grid); i++)
        blocks->blocks[i].held = field[i];
}

static Motion scaled(Motion motion, float factor) {
    return (Motion){motion.x * factor, motion.y * factor};
}

static Motion steer(Block *block, MoshMode mode, Motion motion, float seconds) {
    float share = seconds / (seconds + FLUID_SECONDS);
    switch (mode) {
    case MOSH_BLOOM:
        return block->held;
    case MOSH_FLUID:
        block->held.x += (motion.x - block->held.x) * share;
        block->held.y += (motion.y - block->held.y) * share;
        return scaled(block->held, FLUID_PUSH);
    case MOSH_SINK:
        return (Motion){0, -fabsf(motion.y)};
    default:
        return motion;
    }
}

static int whole_pixels(float *owed, float motion) {
    *owed += fabsf(motion) < LEAST_MOTION ? 0 : motion;
    int whole = (int)lrintf(*owed);
    *owed -= (float)whole;
    return whole;
}

// A block that has healed may be overrun by its neighbours, so the end fades whatever is left.
static float kept_share(const Block *block, float amount, float healed) {
    float due = (healed - FIRST_HEALING) / (1 - FIRST_HEALING);
    float overdue = due * (1 + block->wear) - (1 - block->rank);
    if (overdue > 0 && overdue < HEALING_SPAN)
        return 0;
    float by_amount = clampf((amount * (1 + AMOUNT_SOFTNESS) - block->rank) / AMOUNT_SOFTNESS, 0, 1);
    return by_amount * (1 - smoothstep_between(FADE_FROM, 1, healed));
}

void mosh_blocks_step(MoshBlocks *blocks, const FrameJob *job, MoshMoment moment, const Motion *own,
                      const Motion *lent) {
    const MoshParams *params = job->params;
    MoshMode mode = mosh_mode(params);
    float push = (float)params->push * (moment.stumbles ? STUMBLE_PUSH : 1), seconds = (float)job->seconds;
    for (size_t i = 0; i < motion_grid_count(blocks->grid); i++) {
        Block *block = &blocks->blocks[i];
        BlockStep *step = &blocks->steps[i];
        Motion motion = scaled(steer(block, mode, lent ? lent[i] : own[i], seconds), push);
        Motion true_motion = mode == MOSH_BLOOM && !lent ? block->held : own[i];
        step->x = whole_pixels(&block->owed_x, motion.x);
        step->y = whole_pixels(&block->owed_y, motion.y);
        // Where both move alike they must round alike, or a whole picture would not stay whole.
        step->residual_x = motion.x == true_motion.x ? step->x : (int)lrintf(true_motion.x);
        step->residual_y = motion.y == true_motion.y ? step->y : (int)lrintf(true_motion.y);
        block->wear += WEAR * own[i].mismatch * seconds;
        step->kept = (int)lrintf(PREDICT_WHOLE * kept_share(block, (float)params->amount, (float)moment.healed));
    }
}
