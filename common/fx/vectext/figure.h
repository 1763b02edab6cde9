// Lettering placed in 3D. The picture's shorter side is FIGURE_UNITS long, as in the other 3D tools.
#pragma once
#include "fx/vectext/lettering.h"
#include "image/camera.h"

enum { FIGURE_UNITS = 200 };

typedef enum { LAYOUT_LINE, LAYOUT_CUBE, LAYOUT_MARQUEE } Layout;

typedef struct {
    Vector3 ends[2];
    float brightness;
    int key; // the same in every frame
} Beam;

// Zeroed, it is empty. Release `items` with free().
typedef struct {
    Beam *items;
    int count;
} BeamList;

typedef struct {
    Layout layout;
    double depth;         // how far the letters are extruded, as a share of their height
    double turns;         // how far a cube or a marquee has gone round
    double revealed;      // the share of the strokes that is written
    double width, height; // of the picture, in units
} Figure;

// Appends to `beams`.
bool figure_build(BeamList *beams, const Lettering *lettering, const Figure *figure, Error *error);
