// Lights a relief: a warm lamp that casts shadows, a cool sky that hollows hide from, and a gloss.
#pragma once
#include "fx/attractor/draw/density_image.h"
#include "fx/attractor/draw/height_map.h"

bool solid_draw(const HeightMaps *heights, const ToneOptions *toning, const Ramp *ramp, OutputPixels pixels,
                Error *error);
