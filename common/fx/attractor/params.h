// What the options of attractor-render fill.
#pragma once
#include "fx/attractor/draw/picture.h"
#include "param/option.h"

enum { MAX_CODES = 100000, MAX_MORPHS = 63 };

typedef struct {
    AttractorPicture picture; // its size is 0x0 unless it is a layer
    const char *family;
    Size size;
    Asset palette;
    int map, search;
    NumberList params;
    TextList morph;
    Size sheet;
    double mutate;
    bool random, stabilize, info;
} AttractorParams;

// The portrait that the options describe, with its size settled. It has no ramp yet.
AttractorPicture attractor_picture(const AttractorParams *params, bool is_animated);

Ramp attractor_ramp(const AttractorParams *params, const System *system);

static inline bool attractor_needs_depth(const AttractorParams *params) {
    const Viewpoint *viewpoint = &params->picture.viewpoint;
    return params->picture.render == RENDER_SOLID || viewpoint->camera.anaglyph ||
           viewpoint->color_by == COLOR_BY_DEPTH;
}

// Refuses a flat system if the picture needs depth.
bool attractor_check_depth(const AttractorParams *params, const System *system, Error *error);
