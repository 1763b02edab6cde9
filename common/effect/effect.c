#include "effect/effect.h"

// The engine gives each job a reference of its own to the input.
bool frame_job_take_input(FrameJob *job, Error *error) {
    frame_swap(job->out, (Frame *)job->in);
    job->in = job->out;
    return frame_make_writable(job->out, error);
}

double frame_job_revealed(const FrameJob *job) {
    FrameSpan span = job->span;
    double last = REVEAL_SHARE_OF_FRAMES * (span.count - 1);
    return span.count < 2 || span.index >= last ? 1 : fmax(span.index, 0) / last;
}
