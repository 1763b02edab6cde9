// The framing of an animation. One framing holds every frame, unless the attractor changes so much that it would
// leave some tiny: then it glides.
#pragma once
#include "fx/attractor/portrait.h"

enum { FILM_MOST_SEEN = 200 };

typedef struct {
    Framing whole;
    int count, seen; // the frames, and how many of them, evenly spaced, were looked at
    bool glides;
    Span spans[2][FILM_MOST_SEEN]; // x and y of each of those
} Film;

// Gives the portrait and the system of one frame.
typedef void FilmFrame(const void *context, int frame, Portrait *portrait, System *system);

bool film_plan(Film *film, int count, FilmFrame *describe, const void *context, Error *error);
Framing film_framing(const Film *film, int frame);
