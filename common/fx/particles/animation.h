// One run of a scene, frame by frame: the steps, the drawing of each, and the exposure.
#pragma once
#include "fx/particles/draw/backdrop.h"
#include "fx/particles/draw/canvas.h"
#include "fx/particles/draw/exposure.h"
#include "fx/particles/draw/liquid.h"
#include "fx/particles/draw/shade_kernel.h"

// A zeroed Show with these set is ready for particles_animation_open: what particles_open needs, paint, texture
// and is_drawn. Set world.settings, world.picture and world.morph for each frame.
typedef struct {
    World world;
    Paint paint;
    const Texture *texture;
    bool is_drawn;
    bool is_layer; // its ground stays clear

    Canvas *canvases; // one for each eye
    int eyes;
    Liquid liquid;
    Backdrop backdrop;
    Frame right_view;
    uint32_t *colors; // of every particle, for sprites
    uint64_t *order;
    int snares;           // so far; each switches the gradient
    bool flashes;         // the exposure rests lower, to leave room for the flashes
    float flash, sparkle; // of this frame's chord
    float shake;          // the strongest of the last strikes, falling off
    Exposure exposure;
} ParticleAnimation;

// Places the particles and takes the warm-up steps. Call particles_animation_close whatever the result.
bool particles_animation_open(ParticleAnimation *animation, Error *error);
void particles_animation_close(ParticleAnimation *animation);

// Plays a frame's music, before its steps.
void particles_animation_hear(ParticleAnimation *animation, const Chord *chord);

// Takes one frame's steps.
bool particles_animation_advance(ParticleAnimation *animation, Error *error);

// Makes the frame's picture, on `ground` if that is not NULL. Where it is made of light, `deep` gets it at 16 bits
// unless that is NULL.
bool particles_animation_draw(ParticleAnimation *animation, const Frame *ground, Frame *out, Buffer *deep,
                              Error *error);
