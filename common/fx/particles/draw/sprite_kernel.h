// Draws sprites of any shape and blend.
#pragma once
#include "base/cpu.h"
#include "fx/particles/draw/canvas.h"

// How far from its path a sprite can colour a pixel's centre.
static inline float sprite_reach(const Sprite *sprite, SpriteShape shape) {
    return shape == SPRITE_PICTURE ? 1.5f * sprite->radius + 0.5f : sprite->radius + 0.5f + 0.1f * sprite->blur;
}

// Draws what falls in rows [top, bottom), in order.
KERNEL_DECLARE(void, particles_draw_sprites,
               (const Canvas *canvas, const Sprite *sprites, int count, int top, int bottom));

// Lays those rows of the layer over the light, and clears them.
KERNEL_DECLARE(void, particles_merge_layer, (const Canvas *canvas, int top, int bottom));
