// A colour: 8-bit sRGB with straight alpha. image/color/color.h works with them.
#pragma once
#include <stdint.h>

typedef struct {
    uint8_t r, g, b, a;
} Color;
