#include "image/subject/cascade_kernel.h"

#include "base/simd.h"

// A window whose levels spread less than this is flat.
#define LEAST_DEVIATION 5.0f

SIMD_INLINE i32x8 sum_of(const uint32_t *window, int stride, CascadeRect rect) {
    const uint32_t *top = window + rect.y * stride + rect.x, *bottom = top + rect.height * stride;
    return (i32x8)((u32x8)i32x8_load(bottom + rect.width) - (u32x8)i32x8_load(bottom) -
                   (u32x8)i32x8_load(top + rect.width) + (u32x8)i32x8_load(top));
}

// Eight windows side by side. Returns how many stages each has passed.
SIMD_INLINE i32x8 try_windows(const Cascade *cascade, const uint32_t *sums, const uint32_t *squares, int stride) {
    const CascadeRect inside = {1, 1, (int8_t)(cascade->window - 2), (int8_t)(cascade->window - 2)};
    const float area = (float)(inside.width * inside.height);
    f32x8 sum = f32x8_from(sum_of(sums, stride, inside));
    f32x8 variance = area * f32x8_from(sum_of(squares, stride, inside)) - sum * sum;
    f32x8 contrast = f32x8_sqrt(f32x8_max(variance, f32x8_all(0)));
    i32x8 is_alive = contrast > area * LEAST_DEVIATION;
    i32x8 depth = {0};
    const CascadeTest *test = cascade->tests;
    for (const CascadeStage *stage = cascade->stages; stage->test_count > 0 && i32x8_any(is_alive); stage++) {
        f32x8 score = {0};
        for (int i = 0; i < stage->test_count; i++, test++) {
            i32x8 value = sum_of(sums, stride, test->rects[0]) * test->rects[0].weight +
                          sum_of(sums, stride, test->rects[1]) * test->rects[1].weight;
            if (test->rects[2].weight)
                value += sum_of(sums, stride, test->rects[2]) * test->rects[2].weight;
            score += f32x8_select(f32x8_from(value) < contrast * test->threshold, f32x8_all(test->below),
                                  f32x8_all(test->above));
        }
        is_alive &= score >= stage->threshold;
        depth -= is_alive;
    }
    return depth;
}

// ThreadSanitizer would spend minutes on its reads of tables that no thread is writing.
__attribute__((no_sanitize("thread"))) void KERNEL(cascade_scan_row)(const Cascade *cascade, SummedAreas areas, int y,
                                                                     int count, const uint8_t *wanted,
                                                                     uint8_t *depths) {
    size_t row = (size_t)y * (size_t)areas.stride;
    for (int x = 0; x < count; x += LANES) {
        i32x8 depth = {0};
        if (!wanted || i32x8_any(i32x8_load_bytes(wanted + x) > 0))
            depth = try_windows(cascade, areas.sums + row + x, areas.squares + row + x, areas.stride);
        i32x8_store_bytes(depths + x, depth);
    }
}
