// Finding faces, from the front, from the side or tilted. The trained tables are OpenCV's, and are built in.
#pragma once
#include "image/frame.h"

enum { FACES_MAX_SIGHTINGS = 24 };

// In the pixels of the frame that was searched.
typedef struct {
    float x, y, size;
    float votes; // how many windows agreed, less if it has no colour of skin
} FaceSighting;

// The surest first. None overlaps another.
typedef struct {
    int count;
    FaceSighting items[FACES_MAX_SIGHTINGS];
} FaceSightings;

// Sizes in pixels of the faces to look for. Nothing under 20 can be found.
typedef struct {
    double largest;
    double smallest_turned; // of those that are tilted or seen from the side
} FaceSizes;

// False if the build lacked the tables.
bool faces_can_be_found(void);

// For a small frame with no alpha: the work grows with its area.
bool faces_find(const Frame *frame, FaceSizes sizes, FaceSightings *found, Error *error);

// How like skin of any shade a colour is, 0..1.
float faces_skin_likeness(Color color);
