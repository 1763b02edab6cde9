// How letters are outlined and shadowed.
#pragma once
#include "image/color/color.h"

// Lengths are pixels.
typedef struct {
    double outline, shadow_blur, shadow_offset[2];
    Color outline_color, shadow_color;
} TextDecoration;
