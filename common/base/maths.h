// Scalar arithmetic that the C library lacks.
#pragma once
#include <math.h>
#include <stdint.h>

#define TAU 6.283185307179586
#define RADIANS_PER_DEGREE (TAU / 360)

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}
static inline int max_int(int a, int b) {
    return a > b ? a : b;
}
static inline int clamp_int(int x, int low, int high) {
    return x < low ? low : x > high ? high : x;
}
static inline int divide_up(int a, int b) {
    return (a + b - 1) / b;
}

static inline int greatest_common_divisor(int a, int b) {
    while (b != 0) {
        int remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

// The remainder that is never negative.
static inline int wrap_int(int x, int period) {
    return (x % period + period) % period;
}

// Both turn NaN into `low`.
static inline double clamp(double x, double low, double high) {
    return x > low ? (x < high ? x : high) : low;
}
static inline float clampf(float x, float low, float high) {
    return x > low ? (x < high ? x : high) : low;
}

static inline double lerp(double a, double b, double t) {
    return a + (b - a) * t;
}

// 0 up to t = 0, 1 from t = 1, and an S curve between.
static inline double smoothstep(double t) {
    t = clamp(t, 0, 1);
    return t * t * (3 - 2 * t);
}

// 0 up to `from`, 1 from `to`, and an S curve between.
static inline float smoothstep_between(float from, float to, float x) {
    float t = clampf((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

// For qsort, in rising order.
static inline int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// Rounds a level on the scale 0..255.
static inline uint8_t to_byte(float level) {
    return (uint8_t)(clampf(level, 0, 255) + 0.5f);
}
