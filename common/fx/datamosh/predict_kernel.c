#include "fx/datamosh/predict_kernel.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

enum { PIECE = 32 };

// Copies `count` pixels from (x, y) on, and perhaps up to PIECE bytes more. The frame's edges extend outwards.
static inline void fetch(uint8_t *to, const Frame *frame, int x, int y, int count) {
    const int channels = frame->channels;
    const uint8_t *row = frame_row(frame, clamp_int(y, 0, frame->height - 1));
    if (x >= 0 && x + count <= frame->width) {
        for (int i = 0; i < count * channels; i += PIECE)
            memcpy(to + i, row + x * channels + i, PIECE);
        return;
    }
    for (int i = 0; i < count; i++)
        memcpy(to + i * channels, row + clamp_int(x + i, 0, frame->width - 1) * channels, 4);
}

static void add_residual(const PredictJob *job, int y, const uint8_t *restrict moved, const uint8_t *restrict before,
                         const uint8_t *restrict kept) {
    const uint8_t *restrict after = frame_row(job->after, y), *restrict input = frame_row(job->input, y);
    uint8_t *restrict out = frame_row(job->out, y);
    const int16_t share = (int16_t)job->residual_share;
    const size_t bytes = frame_row_bytes(job->out);
    for (size_t i = 0; i < bytes; i++) {
        int16_t level = (int16_t)(moved[i] + ((int16_t)((after[i] - before[i]) * share + PREDICT_WHOLE / 2) >> 6));
        level = (int16_t)(level < 0 ? 0 : level);
        level = (int16_t)(level > 255 ? 255 : level);
        out[i] = (uint8_t)(input[i] + ((int16_t)((level - input[i]) * kept[i] + PREDICT_WHOLE / 2) >> 6));
    }
}

bool KERNEL(predict_block_row)(void *context, int row, Error *error) {
    const PredictJob *job = context;
    const MotionGrid grid = job->grid;
    const BlockStep *steps = job->steps + (size_t)row * (size_t)grid.columns;
    const size_t block_bytes = (size_t)grid.side * (size_t)job->out->channels;
    const size_t room = block_bytes * (size_t)grid.columns + PIECE;
    uint8_t *moved = memory_array(3, room, error);
    if (!moved)
        return false;
    uint8_t *before = moved + room, *kept = before + room;
    for (int column = 0; column < grid.columns; column++)
        memset(kept + (size_t)column * block_bytes, steps[column].kept, block_bytes);
    for (int y = row * grid.side; y < min_int((row + 1) * grid.side, grid.size.height); y++) {
        for (int column = 0; column < grid.columns; column++) {
            const BlockStep *step = &steps[column];
            int x = column * grid.side, count = min_int(grid.side, grid.size.width - x);
            size_t at = (size_t)column * block_bytes;
            fetch(moved + at, job->last, x + step->x, y + step->y, count);
            fetch(before + at, job->before, x + step->residual_x, y + step->residual_y, count);
        }
        add_residual(job, y, moved, before, kept);
    }
    free(moved);
    return true;
}
