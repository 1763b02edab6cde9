// The framing of an animation. One framing holds every frame, unless the attractor changes so much that it would
// leave some tiny: then it glides.
#pragma once
#include "fx/attractor/portrait.h"

enum { FILM_MOST_PLACES = 200 };

typedef struct {
    Framing whole;
    int count, places; // the frames, and the evenly spaced places among them at which the framing is kept
    bool glides;
    Span spans[2][FILM_MOST_PLACES]; // x and y at each place
} Film;

// Gives the portrait and the system of one frame, and the system that it dissolves into, or NULL.
typedef void FilmFrame(const void *context, int frame, Portrait *portrait, System *system, const System **other);

// If the system `changes`, every frame is looked at, since any may reach further than its neighbours.
bool film_plan(Film *film, int count, bool changes, FilmFrame *describe, const void *context, Error *error);
Framing film_framing(const Film *film, int frame);
