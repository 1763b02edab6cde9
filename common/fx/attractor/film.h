// One framing that holds every frame of an animation.
#pragma once
#include "fx/attractor/portrait.h"

// Gives the portrait and the system of one frame.
typedef void FilmFrame(const void *context, int frame, Portrait *portrait, System *system);

// Frames all of `count` frames, or an even choice of them if they are many.
bool film_frame_all(Framing *framing, int count, FilmFrame *describe, const void *context, Error *error);
