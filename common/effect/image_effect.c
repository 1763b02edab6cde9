#include "effect/image_effect.h"

#define REVEAL_SHARE_OF_FRAMES 0.6

bool frame_job_take_input(FrameJob *job, Error *error) {
    if (job->spare)
        frame_swap(job->out, job->spare);
    else if (!frame_copy(job->out, job->in, error))
        return false;
    job->in = job->out;
    return true;
}

double frame_job_revealed(const FrameJob *job) {
    double last = REVEAL_SHARE_OF_FRAMES * (job->count - 1);
    return job->count < 2 || job->index >= last ? 1 : job->index / last;
}
