#include "codec/png_filter_kernel.h"

#include <stdlib.h>

enum { RUN = 16 };

// Runs of a fixed length, in 16-bit arithmetic, are what the compiler vectorises.
static inline void filter_run(uint8_t *restrict to, const uint8_t *restrict row, const uint8_t *restrict above,
                              int left) {
    for (int i = 0; i < RUN; i++) {
        int16_t a = row[i - left], b = above[i], c = above[i - left];
        int16_t from_a = (int16_t)abs(b - c), from_b = (int16_t)abs(a - c),
                from_c = (int16_t)abs((int16_t)(a + b - 2 * c));
        int16_t other = from_b <= from_c ? b : c, from_other = from_b <= from_c ? from_b : from_c;
        to[i] = (uint8_t)(row[i] - (from_a <= from_other ? a : other));
    }
}

// What lies outside the picture counts as zero, so the first row is predicted from the left, and a row's first pixel
// from above.
void KERNEL(filter_paeth_row)(uint8_t *to, const Frame *frame, int y) {
    const uint8_t *row = frame_row(frame, y), *above = y > 0 ? frame_row(frame, y - 1) : NULL;
    int stride = (int)frame_stride(frame), left = frame->channels;
    for (int i = 0; i < left; i++)
        to[i] = (uint8_t)(row[i] - (above ? above[i] : 0));
    for (int i = left; !above && i < stride; i++)
        to[i] = (uint8_t)(row[i] - row[i - left]);
    for (int i = left; above && i < stride; i += RUN)
        filter_run(to + i, row + i, above + i, left);
}
