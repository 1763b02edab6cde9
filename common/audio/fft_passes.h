// The passes of fft.h, for whichever type FFT_NUMBER names where this is included: float, or a vector of them.
// `size` is the plan's, and may be a constant.
#pragma once
#include "audio/fft_plan.h"
#include "base/simd.h"

#ifndef FFT_NUMBER
#define FFT_NUMBER float
#define FFT_COMPLEX FftValue
#endif

SIMD_INLINE void fft_butterfly(FFT_COMPLEX *a, FFT_COMPLEX *b, float cosine, float sine) {
    FFT_NUMBER x = b->real * cosine + b->imaginary * sine;
    FFT_NUMBER y = b->imaginary * cosine - b->real * sine;
    *b = (FFT_COMPLEX){a->real - x, a->imaginary - y};
    *a = (FFT_COMPLEX){a->real + x, a->imaginary + y};
}

// Each pass over the data takes two stages. An odd number of stages begins with one alone.
SIMD_INLINE void fft_passes(const FftPlan *plan, int size, FFT_COMPLEX *z) {
    int gap = __builtin_ctz((unsigned)size) % 2 + 1;
    for (int i = 0; gap == 2 && i < size; i += 2)
        fft_butterfly(&z[i], &z[i + 1], 1, 0);
    for (int stride = size / (4 * gap); gap < size; gap *= 4, stride /= 4) {
        for (int j = 0; j < gap; j++) {
            int turn = j * stride;
            for (int i = j; i < size; i += 4 * gap) {
                FFT_COMPLEX a = z[i], b = z[i + gap], c = z[i + 2 * gap], d = z[i + 3 * gap];
                fft_butterfly(&a, &b, plan->cosines[2 * turn], plan->sines[2 * turn]);
                fft_butterfly(&c, &d, plan->cosines[2 * turn], plan->sines[2 * turn]);
                fft_butterfly(&a, &c, plan->cosines[turn], plan->sines[turn]);
                fft_butterfly(&b, &d, -plan->sines[turn], plan->cosines[turn]);
                z[i] = a;
                z[i + gap] = b;
                z[i + 2 * gap] = c;
                z[i + 3 * gap] = d;
            }
        }
    }
}

SIMD_INLINE void fft_part_powers(int size, const FFT_COMPLEX *z, FFT_NUMBER *one, FFT_NUMBER *other) {
    for (int i = 0; i <= size / 2; i++) {
        const FFT_COMPLEX *a = &z[i], *b = &z[(size - i) & (size - 1)];
        FFT_COMPLEX sum = {a->real + b->real, a->imaginary + b->imaginary};
        FFT_COMPLEX difference = {a->real - b->real, a->imaginary - b->imaginary};
        one[i] = (sum.real * sum.real + difference.imaginary * difference.imaginary) * 0.25f;
        other[i] = (difference.real * difference.real + sum.imaginary * sum.imaginary) * 0.25f;
    }
}
