#include "fx/datamosh/mosh.h"

#include "base/maths.h"
#include "base/pool.h"
#include "image/resample.h"

enum { LEAST_BLOCK_PIXELS = 4 };

// Bloom takes up new motion that is this many times as fast as what it holds, and any while --amount is this low.
static const double BLOOM_OVERTAKE = 1.6, BLOOM_RELEASE = 0.3;

// The whole residual, repeated, burns a picture out within a few frames.
static const double BLOOM_RESIDUAL = 0.2;

void mosh_free(Mosh *mosh) {
    mosh_blocks_free(&mosh->blocks);
    motion_search_free(&mosh->own);
    motion_search_free(&mosh->lent);
    frame_free(&mosh->last_input);
    frame_free(&mosh->last_output);
    frame_free(&mosh->last_lender);
    frame_free(&mosh->held_before);
    frame_free(&mosh->held_after);
}

// Gives a frame that is not empty this size, and at least these channels.
static bool conform(Frame *frame, Size size, int channels, Error *error) {
    if (!frame->pixels)
        return true;
    if (!size_equal(frame_size(frame), size) && !resample_in_place(frame, size, RESAMPLE_SHARP, error))
        return false;
    return frame->channels >= channels || (frame_make_writable(frame, error) && frame_add_alpha(frame, error));
}

// Files in a row may differ in size, and in having alpha.
static bool conform_all(Mosh *mosh, Frame *input, Error *error) {
    Frame *frames[] = {input, &mosh->last_input, &mosh->last_output, &mosh->held_before, &mosh->held_after};
    int channels = 0;
    for (size_t i = 0; i < sizeof frames / sizeof frames[0]; i++)
        channels = max_int(channels, frames[i]->channels);
    for (size_t i = 0; i < sizeof frames / sizeof frames[0]; i++)
        if (!conform(frames[i], frame_size(input), channels, error))
            return false;
    return true;
}

static MotionGrid choose_grid(const FrameJob *job) {
    const MoshParams *params = job->params;
    int side = (int)lround(params->block * min_int(job->in->width, job->in->height));
    return motion_grid(frame_size(job->in), max_int(side, LEAST_BLOCK_PIXELS));
}

// The lender is stretched over the picture, and has no motion at its own cuts.
static bool follow_lender(Mosh *mosh, const FrameJob *job, Error *error) {
    MotionGrid grid = choose_grid(job);
    Frame lender = {0};
    frame_ref(&lender, job->side);
    bool is_cut = cut_finder_see(&mosh->lender_cuts, &lender, &(FrameInfo){0});
    const Frame *before = is_cut || !mosh->last_lender.pixels ? &lender : &mosh->last_lender;
    bool ok = conform(&lender, grid.size, 0, error) && conform(&mosh->last_lender, grid.size, 0, error) &&
              motion_search(&mosh->lent, grid, before, &lender, error);
    frame_move(&mosh->last_lender, &lender);
    return ok;
}

static void hold_for_bloom(Mosh *mosh, const Motion *field, const Frame *before, const Frame *after) {
    size_t count = motion_grid_count(mosh->blocks.grid);
    double speed = 0;
    for (size_t i = 0; i < count; i++)
        speed += (fabsf(field[i].x) + fabsf(field[i].y)) / (double)count;
    if (speed < BLOOM_OVERTAKE * mosh->held_speed)
        return;
    mosh->held_speed = speed;
    mosh_blocks_hold(&mosh->blocks, field);
    frame_ref(&mosh->held_before, before);
    frame_ref(&mosh->held_after, after);
}

static bool predict(Mosh *mosh, FrameJob *job, Frame *input, MoshMoment moment, Error *error) {
    const MoshParams *params = job->params;
    MotionGrid grid = choose_grid(job);
    if (moment.begins || params->amount < BLOOM_RELEASE || grid.side != mosh->blocks.grid.side)
        mosh->held_speed = 0;
    if (!conform_all(mosh, input, error) || !mosh_blocks_fit(&mosh->blocks, grid, job->seed, error))
        return false;
    const Frame *before = moment.is_cut ? input : &mosh->last_input;
    if (!motion_search(&mosh->own, grid, before, input, error))
        return false;
    const Motion *lent = job->side ? mosh->lent.field : NULL;
    PredictJob step = {&mosh->last_output, before, input, input, job->out, grid, mosh->blocks.steps};
    double residual = moment.stumbles ? 0 : params->residual;
    if (mosh_mode(params) == MOSH_BLOOM) {
        hold_for_bloom(mosh, lent ? lent : mosh->own.field, before, input);
        step.before = &mosh->held_before;
        step.after = &mosh->held_after;
        residual *= BLOOM_RESIDUAL;
    }
    step.residual_share = moment.is_cut ? 0 : (int)lround(PREDICT_WHOLE * residual);
    mosh_blocks_step(&mosh->blocks, job, moment, mosh->own.field, lent);
    return frame_shape(job->out, input->width, input->height, input->channels, error) &&
           pool_try(grid.rows, DISPATCH(predict_block_row), &step, error);
}

bool mosh_render(Mosh *mosh, FrameJob *job, Error *error) {
    const MoshParams *params = job->params;
    MoshMoment moment = mosh_schedule_next(&mosh->schedule, job);
    if (moment.begins) {
        mosh->blocks.moshes++;
        mosh_blocks_begin(&mosh->blocks, job->seed);
    }
    if (job->side && !follow_lender(mosh, job, error))
        return false;
    Frame input = {0};
    frame_ref(&input, job->in);
    bool ok = true;
    if (moment.is_moshing && params->amount > 0 && mosh->last_output.pixels) {
        ok = predict(mosh, job, &input, moment, error);
    } else {
        mosh->held_speed = 0;
        frame_swap(job->out, (Frame *)job->in);
    }
    frame_move(&mosh->last_input, &input);
    frame_ref(&mosh->last_output, job->out);
    frame_drop_extras(&mosh->last_output);
    return ok;
}
