// A picture to draw particles with, at a row of sizes, each half the last.
#pragma once
#include "image/frame.h"

enum { TEXTURE_LEVELS = 8, TEXTURE_SIDE = 2 << (TEXTURE_LEVELS - 1) };

// Level i is a square of TEXTURE_SIDE >> i texels with a clear one all round; a texel is premultiplied RGBA, 0..1.
typedef struct {
    float *levels[TEXTURE_LEVELS];
    float stretch_x, stretch_y; // the picture's longer side over each of its sides
} Texture;

// Call particles_texture_free whatever the result.
bool particles_texture_make(Texture *texture, const Frame *picture, Error *error);
void particles_texture_free(Texture *texture);
