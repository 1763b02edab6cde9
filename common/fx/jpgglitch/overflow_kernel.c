#include "fx/jpgglitch/overflow_kernel.h"

#include "base/maths.h"
#include "base/simd.h"

#include <stdlib.h>

// Within +-255 the fast and the plain inverse DCT agree.
enum { SAFE_SAMPLE = 255, LARGEST_COEFFICIENT = 1023, MOST_ROUNDS = 8 };

typedef int16_t i16x8 __attribute__((vector_size(16)));

typedef struct {
    f32x8 rows[8];
} Square;

static void multiply(Square *product, const Square *left, const Square *right) {
    for (int i = 0; i < 8; i++) {
        f32x8 sum = {0};
#pragma GCC unroll 8
        for (int k = 0; k < 8; k++)
            sum += right->rows[k] * left->rows[i][k];
        product->rows[i] = sum;
    }
}

SIMD_INLINE f32x8 load_row(const int16_t *row) {
    i16x8 values;
    memcpy(&values, row, sizeof values);
    return f32x8_from(__builtin_convertvector(values, i32x8));
}

typedef struct {
    Square basis, inverse, steps;
} Transform;

// No basis function exceeds 1/4, and that of DC is 1/8.
static bool is_plainly_safe(const int16_t *block, const Transform *transform) {
    f32x8 sum = {0};
    for (int i = 0; i < 8; i++)
        sum += f32x8_abs(load_row(block + 8 * i)) * transform->steps.rows[i];
    float total = -0.5f * (float)abs(block[0]) * transform->steps.rows[0][0];
    EACH_LANE (lane)
        total += sum[lane];
    return total <= 4 * SAFE_SAMPLE && abs(block[0]) <= LARGEST_COEFFICIENT;
}

// Returns whether the block was safe already. Rounding can push it out again, so later rounds round towards zero.
static bool clip_block(int16_t *block, const Transform *transform, int round) {
    Square a, b;
    i32x8 unsafe = {0};
    for (int i = 0; i < 8; i++) {
        f32x8 row = load_row(block + 8 * i);
        unsafe |= f32x8_abs(row) > (float)LARGEST_COEFFICIENT;
        a.rows[i] = row * transform->steps.rows[i];
    }
    multiply(&b, &transform->inverse, &a);
    multiply(&a, &b, &transform->basis);
    for (int i = 0; i < 8; i++) {
        unsafe |= f32x8_abs(a.rows[i]) > (float)SAFE_SAMPLE;
        a.rows[i] = f32x8_clamp(a.rows[i], -128, 127);
    }
    if (!i32x8_any(unsafe))
        return true;
    multiply(&b, &transform->basis, &a);
    multiply(&a, &b, &transform->inverse);
    for (int i = 0; i < 8; i++) {
        f32x8 row = f32x8_clamp(a.rows[i] / transform->steps.rows[i], -LARGEST_COEFFICIENT, LARGEST_COEFFICIENT);
        i16x8 values = __builtin_convertvector(i32x8_from(round == 0 ? f32x8_floor(row + 0.5f) : row), i16x8);
        memcpy(block + 8 * i, &values, sizeof values);
    }
    return false;
}

void KERNEL(overflow_clip_blocks)(JpegBlock *blocks, size_t count, const uint16_t steps[JPEG_BLOCK]) {
    Transform transform;
    for (int u = 0; u < 8; u++) {
        for (int x = 0; x < 8; x++) {
            transform.basis.rows[u][x] = transform.inverse.rows[x][u] =
                (float)((u ? 0.5 : sqrt(0.125)) * cos((2 * x + 1) * u * TAU / 32));
            transform.steps.rows[u][x] = steps[8 * u + x];
        }
    }
    for (size_t i = 0; i < count; i++)
        for (int round = 0; round < MOST_ROUNDS && !is_plainly_safe(blocks[i], &transform) &&
                            !clip_block(blocks[i], &transform, round);
             round++) {
        }
}
