#include "image/color/curves.h"

#include "base/pool.h"

typedef struct {
    const Curves *curves;
    Frame *frame;
} CurvesJob;

static void map_rows(void *context, int top, int bottom) {
    const CurvesJob *job = context;
    const Curves curves = *job->curves;
    int step = job->frame->channels;
    uint8_t *at = frame_row(job->frame, top), *end = at + (size_t)(bottom - top) * frame_row_bytes(job->frame);
    for (; at < end; at += step) {
        at[0] = curves.of[0][at[0]];
        at[1] = curves.of[1][at[1]];
        at[2] = curves.of[2][at[2]];
    }
}

void curves_apply(const Curves *curves, Frame *frame) {
    pool_rows(frame->height, frame->width, map_rows, &(CurvesJob){curves, frame});
}
