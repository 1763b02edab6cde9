#include "codec/png/filter_kernel.h"

#include "base/simd.h"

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
    int stride = (int)frame_row_bytes(frame), left = frame->channels;
    for (int i = 0; i < left; i++)
        to[i] = (uint8_t)(row[i] - (above ? above[i] : 0));
    for (int i = left; !above && i < stride; i++)
        to[i] = (uint8_t)(row[i] - row[i - left]);
    for (int i = left; above && i < stride; i += RUN)
        filter_run(to + i, row + i, above + i, left);
}

enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

// One pixel, in the first four lanes.
typedef int16_t PixelLanes __attribute__((vector_size(16)));
typedef uint8_t PixelBytes __attribute__((vector_size(16)));
typedef uint32_t PixelWords __attribute__((vector_size(16)));

SIMD_INLINE PixelLanes load_pixel(const uint8_t *from) {
    uint32_t word;
    memcpy(&word, from, sizeof word);
    return (PixelLanes)__builtin_shufflevector((PixelBytes)(PixelWords){word}, (PixelBytes){0}, 0, 16, 1, 17, 2, 18, 3,
                                               19, 4, 20, 5, 21, 6, 22, 7, 23);
}

SIMD_INLINE void store_pixel(uint8_t *to, PixelLanes pixel, int size) {
    u8x8 bytes = __builtin_convertvector(pixel, u8x8);
    memcpy(to, &bytes, (size_t)size);
}

// Paeth's choice among left, above and their corner, with no absolute values: where 3 corner - left - above lies
// against the other two tells which is nearest.
SIMD_INLINE PixelLanes predict_paeth(PixelLanes left, PixelLanes above, PixelLanes corner) {
    PixelLanes swap = (left ^ above) & (left < above), low = above ^ swap, high = left ^ swap;
    PixelLanes threshold = corner * 3 - above - left;
    PixelLanes takes_high = threshold <= low, takes_low = (high <= threshold) & ~takes_high;
    return corner ^ ((high ^ corner) & takes_high) ^ ((low ^ corner) & takes_low);
}

SIMD_INLINE void unfilter_pixels(uint8_t *to, const uint8_t *from, const uint8_t *row_above, size_t stride, int filter,
                                 int channels) {
    PixelLanes left = {0}, corner = {0};
    for (size_t i = 0; i < stride; i += (size_t)channels) {
        PixelLanes above = load_pixel(row_above + i), predicted = left;
        if (filter == FILTER_AVERAGE)
            predicted = (left + above) >> 1;
        if (filter == FILTER_PAETH)
            predicted = predict_paeth(left, above, corner);
        left = (PixelLanes)((PixelBytes)load_pixel(from + i) + (PixelBytes)predicted);
        corner = above;
        if (i + 4 <= stride)
            store_pixel(to + i, left, 4);
        else
            store_pixel(to + i, left, 3);
    }
}

void KERNEL(unfilter_row)(const Frame *frame, int y, const uint8_t *filtered, const uint8_t *above) {
    uint8_t *restrict to = frame_row(frame, y);
    const uint8_t *restrict from = filtered + 1;
    size_t stride = frame_row_bytes(frame);
    switch (filtered[0]) {
    case FILTER_NONE:
        memcpy(to, from, stride);
        break;
    case FILTER_UP:
        for (size_t i = 0; i < stride; i++)
            to[i] = (uint8_t)(from[i] + above[i]);
        break;
    case FILTER_SUB:
        unfilter_pixels(to, from, above, stride, FILTER_SUB, frame->channels);
        break;
    case FILTER_AVERAGE:
        unfilter_pixels(to, from, above, stride, FILTER_AVERAGE, frame->channels);
        break;
    default:
        unfilter_pixels(to, from, above, stride, FILTER_PAETH, frame->channels);
    }
}
