#include "fx/lpcsay/encode/match_kernel.h"

#include "base/simd.h"

// A float's bits are nearly its logarithm. The power that this gives is rough, but it rises steadily, and both sides of
// a comparison pass through it.
SIMD_INLINE f32x8 loudness(f32x8 power) {
    const float bits_of_one = 0x3f800000;
    return (f32x8)i32x8_from(f32x8_from((i32x8)(power + OUTPUT_NOISE)) * LOUDNESS_EXPONENT +
                             bits_of_one * (1 - LOUDNESS_EXPONENT));
}

void KERNEL(match_compress)(Target *target) {
    for (int h = 0; h < target->source->count; h += LANES)
        f32x8_store(target->loudness + h, loudness(f32x8_load(target->loudness + h)));
}

// `from` and `to` are [MATCH_VALUES][CANDIDATES].
void KERNEL(match_cost)(const Target *target, const float *from, const float *to, float share, int order,
                        float *costs) {
    f32x8 a[ORDER + 1] = {f32x8_all(1)}, sum = f32x8_load(costs);
    f32x8 energy = f32x8_load(from) * (1 - share) + f32x8_load(to) * share;
#pragma GCC unroll 10
    for (int m = 1; m <= ORDER; m++) {
        f32x8 k =
            m > order ? f32x8_all(0) : f32x8_load(from + m * LANES) * (1 - share) + f32x8_load(to + m * LANES) * share;
#pragma GCC unroll 5
        for (int i = 1; 2 * i <= m; i++) {
            f32x8 low = a[i], high = a[m - i];
            a[i] = low + k * high;
            a[m - i] = high + k * low;
        }
        a[m] = k;
    }
    // About its middle term the polynomial is one in the cosine plus the sine times another, each of half the order.
    f32x8 e0 = a[5], e1 = a[4] + a[6], e2 = a[3] + a[7], e3 = a[2] + a[8], e4 = a[1] + a[9], e5 = a[0] + a[10];
    f32x8 o1 = a[4] - a[6], o2 = a[3] - a[7], o3 = a[2] - a[8], o4 = a[1] - a[9], o5 = a[0] - a[10];
    // Chebyshev's polynomials of the first and second kind, gathered by powers of the cosine.
    const f32x8 p[] = {e0 - e2 + e4, e1 - 3 * e3 + 5 * e5, 2 * e2 - 8 * e4, 4 * e3 - 20 * e5, 8 * e4, 16 * e5};
    const f32x8 q[] = {o1 - o3 + o5, 2 * o2 - 4 * o4, 4 * o3 - 12 * o5, 8 * o4, 16 * o5};
    const Excitation *source = target->source;
    energy *= energy;
    for (int h = 0; h < source->count; h++) {
        float c = source->cosine[h];
        f32x8 real = p[0] + c * (p[1] + c * (p[2] + c * (p[3] + c * (p[4] + c * p[5]))));
        f32x8 imaginary = q[0] + c * (q[1] + c * (q[2] + c * (q[3] + c * q[4])));
        f32x8 power = energy * source->power[h] / (real * real + imaginary * imaginary * (1 - c * c) + 1e-12f);
        f32x8 miss = loudness(power) - target->loudness[h];
        if (h == 0)
            miss = f32x8_max(miss, f32x8_all(0));
        sum += miss * miss * target->weight[h];
    }
    f32x8_store(costs, sum);
}

void KERNEL(match_lags)(const float *samples, int length, int first_lag, int last_lag, float *products) {
    for (int lag = first_lag; lag <= last_lag; lag++) {
        const float *early = samples - lag / 2, *late = early + lag;
        f32x8 even = {0}, odd = {0};
        for (int i = 0; i < length; i += 2 * LANES) {
            even += f32x8_load(early + i) * f32x8_load(late + i);
            odd += f32x8_load(early + i + LANES) * f32x8_load(late + i + LANES);
        }
        even += odd;
        products[lag] = ((even[0] + even[4]) + (even[1] + even[5])) + ((even[2] + even[6]) + (even[3] + even[7]));
    }
}
