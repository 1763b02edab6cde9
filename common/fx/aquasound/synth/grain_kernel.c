#include "fx/aquasound/synth/grain_kernel.h"

#include "base/simd.h"

#define TURN 0x1p32        // a whole turn of a phase that is kept in 32 bits
#define CLICK_ATTACK 0.05f // of the time between clicks

SIMD_INLINE f32x8 places_from(int first) {
    return f32x8_from(LANE_INDEX + first);
}

// x^power for x from 0 to 1, within 1e-5: log2 by the series of atanh, and 2^y by Taylor's.
SIMD_INLINE f32x8 raised(f32x8 x, float power) {
    enum { MANTISSA_BITS = 23, ROOT_HALF = 0x3f3504f3, SMALLEST_EXPONENT = -40 };
    i32x8 bits = (i32x8)f32x8_max(x, f32x8_all(1e-9f)) - ROOT_HALF;
    f32x8 mantissa = (f32x8)((bits & ((1 << MANTISSA_BITS) - 1)) + ROOT_HALF);
    f32x8 t = (mantissa - 1) / (mantissa + 1), t2 = t * t;
    f32x8 y = f32x8_from(bits >> MANTISSA_BITS) + t * (2.8853901f + t2 * (0.9617967f + t2 * 0.5893f));
    y = f32x8_max(y * power, f32x8_all(SMALLEST_EXPONENT));
    f32x8 whole = f32x8_floor(y + 0.5f), r = (y - whole) * 0.69314718f;
    f32x8 part = 1 + r * (1 + r * (0.5f + r * (1 / 6.f + r * (1 / 24.f + r * (1 / 120.f)))));
    return (f32x8)((i32x8)part + i32x8_from(whole) * (1 << MANTISSA_BITS));
}

SIMD_INLINE uint32_t fixed_turns(double turns) {
    return (uint32_t)(int64_t)(turns * TURN);
}

void KERNEL(grain_add)(float *out, const Grain *grain, const float *shift) {
    double end = grain->start + grain->length;
    int from = grain->start > 0 ? (int)grain->start / LANES * LANES : 0;
    int to = end < GRAIN_BLOCK_LENGTH ? (int)end + 1 : GRAIN_BLOCK_LENGTH;
    double age = from - grain->start;
    uint32_t step = fixed_turns(grain->freq);
    u32x8 phase = (u32x8)LANE_INDEX * step + fixed_turns(grain->phase + grain->freq * age);
    float opening = (float)(0.5 / grain->length), opened = (float)(0.5 * age / grain->length);
    float power = grain->power, gain = grain->gain;
    for (int i = from; i < to; i += LANES, phase += step * LANES) {
        f32x8 window = f32x8_sin_turns(f32x8_clamp(opened + places_from(i - from) * opening, 0, 0.5f));
        window = power == 2 ? window * window : raised(window, power);
        f32x8 turns = f32x8_from((i32x8)phase) * (float)(1 / TURN);
        if (shift)
            turns += f32x8_load(shift + i);
        f32x8_store(out + i, f32x8_load(out + i) + gain * window * f32x8_sin_turns(turns));
    }
}

void KERNEL(grain_phases)(float *out, const double *freq, double *phase) {
    for (int tick = 0; tick < BLOCK_TICKS; tick++, out += TICK_SAMPLES) {
        float first = (float)freq[tick], bend = (float)((freq[tick + 1] - freq[tick]) / (2 * TICK_SAMPLES));
        for (int i = 0; i < TICK_SAMPLES; i += LANES)
            f32x8_store(out + i, (float)*phase + places_from(i) * (first + places_from(i) * bend));
        *phase += (freq[tick] + freq[tick + 1]) * TICK_SAMPLES / 2;
        *phase -= (int)*phase;
    }
}

void KERNEL(grain_sines)(float *phases) {
    for (int i = 0; i < GRAIN_BLOCK_LENGTH; i += LANES)
        f32x8_store(phases + i, f32x8_sin_turns(f32x8_load(phases + i)));
}

SIMD_INLINE f32x8 control_at(const double *knots, int sample) {
    knots += sample / TICK_SAMPLES;
    return (float)knots[0] + places_from(sample % TICK_SAMPLES) * (float)((knots[1] - knots[0]) / TICK_SAMPLES);
}

void KERNEL(grain_mix)(float *out, const float *in, const double *gain) {
    for (int i = 0; i < GRAIN_BLOCK_LENGTH; i += LANES)
        f32x8_store(out + i, f32x8_load(out + i) + f32x8_load(in + i) * control_at(gain, i));
}

void KERNEL(grain_chop)(float *out, const float *phases, const double *depth) {
    for (int i = 0; i < GRAIN_BLOCK_LENGTH; i += LANES) {
        f32x8 turns = f32x8_load(phases + i), x = turns - f32x8_floor(turns);
        f32x8 rise = f32x8_clamp(x / CLICK_ATTACK, 0, 1), fall = (1 - x) * (1 - x) * (1 - x);
        f32x8 pulse = rise * rise * (3 - 2 * rise) * fall * fall;
        f32x8_store(out + i, f32x8_load(out + i) * (1 + (pulse - 1) * control_at(depth, i)));
    }
}
