// A mip pyramid: the picture, then each level half the size of the last (rounded up), down to one pixel.
#pragma once
#include "image/frame.h"

enum { PYRAMID_MAX_LEVELS = 17 };

typedef struct {
    uint8_t *pixels; // all levels; released with free()
    Size size;       // of level 0
    int channels, levels;
    int32_t offsets[PYRAMID_MAX_LEVELS]; // bytes
} Pyramid;

// Without `reduced` it has level 0 alone.
bool pyramid_build(Pyramid *pyramid, const Frame *picture, bool reduced, Error *error);
