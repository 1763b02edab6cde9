// One run of a scene, frame by frame: the steps, the drawing of each, and the exposure.
#pragma once
#include "fx/particles/backdrop.h"
#include "fx/particles/canvas.h"
#include "fx/particles/liquid.h"
#include "fx/particles/music.h"
#include "fx/particles/shade_kernel.h"

// A zeroed Show with these set is ready for particles_show_open: world.scene, world.seed, size, paint, texture and
// the two flags. Set world.settings, and the image scene's world.picture, for each frame.
typedef struct {
    World world;
    Size size;
    Paint paint;
    const Texture *texture;
    bool has_music, is_drawn;

    Canvas *canvases; // one for each eye
    int eyes;
    Liquid liquid;
    Backdrop backdrop;
    Frame right_view;
    uint32_t *colors; // of every particle, for sprites
    uint64_t *order;
    int snares;           // so far; each switches the gradient
    double frames_held;   // how many frames' light the trails add up to
    double metered, gain; // the light of one frame, smoothed; and what the light is multiplied by
} Show;

// Places the particles and takes the warm-up steps. Call particles_show_close whatever the result.
bool particles_show_open(Show *show, Error *error);
void particles_show_close(Show *show);

// Takes one frame's steps.
bool particles_show_advance(Show *show, Error *error);

// Makes the frame's picture, on `over` if that is not NULL.
bool particles_show_develop(Show *show, const Frame *over, Frame *out, Error *error);
