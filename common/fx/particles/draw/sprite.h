// From particles to sprites: perspective, depth of field, the stretch of motion, and the order from far to near.
#pragma once
#include "fx/particles/draw/canvas.h"

#define SPRITE_POINT_RADIUS 0.12f // units

// Makes a particle's sprite, and returns the bands that it touches.
BandSpan particles_make_sprite(const World *world, const Camera *camera, Size size, int id, uint32_t color,
                               Sprite *sprite);

// Fills `order` for the live particles, the furthest first. The low 32 bits of an entry are an id.
void particles_sort_by_depth(const World *world, const Camera *camera, uint64_t *order);
