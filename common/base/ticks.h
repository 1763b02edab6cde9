// Time as whole ticks of 1/705,600,000 second. Every usual frame rate, television's 1000/1001 rates, delays in
// hundredths and thousandths, and every usual sample rate are a whole number of them, so sums of times are exact.
#pragma once
#include "base/geometry.h"
#include "base/maths.h"

typedef int64_t Ticks;

#define TICKS_PER_SECOND INT64_C(705600000)

// About a century. Two of them can be added.
#define TICKS_FOREVER (INT64_MAX / 4)

// A microsecond. Times that were typed or stored as decimals count as equal within it.
#define TICKS_SLACK (TICKS_PER_SECOND / 1000000)

static inline Ticks ticks_from_seconds(double seconds) {
    return llround(clamp(seconds * TICKS_PER_SECOND, -(double)TICKS_FOREVER, (double)TICKS_FOREVER));
}

static inline double ticks_seconds(Ticks ticks) {
    return (double)ticks / TICKS_PER_SECOND;
}

// When frame or sample `index` begins, at `rate` a second.
static inline Ticks ticks_of_index(int64_t index, Ratio rate) {
    __int128 ticks = ((__int128)index * TICKS_PER_SECOND * rate.denominator + rate.numerator / 2) / rate.numerator;
    return ticks < TICKS_FOREVER ? (Ticks)ticks : TICKS_FOREVER;
}

// The nearest whole number of units of 1 / `per_second` second, such as samples. `ticks` is not negative.
static inline int64_t ticks_in_units(Ticks ticks, int per_second) {
    return (int64_t)(((__int128)ticks * per_second + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND);
}
