// Sizes and areas in pixels, and exact fractions.
#pragma once
#include <stdbool.h>

typedef struct {
    int width, height;
} Size;

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    int numerator, denominator;
} Ratio;

static inline bool size_equal(Size a, Size b) {
    return a.width == b.width && a.height == b.height;
}

static inline double size_area(Size size) {
    return (double)size.width * size.height;
}
