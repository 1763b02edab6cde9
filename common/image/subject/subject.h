// What a picture is of: its faces, or else its liveliest part. Places are shares of the width and the height from the
// top left, and a size is a share of the height.
#pragma once
#include "base/geometry.h"

enum { SUBJECT_MAX_FACES = 16 };

typedef struct {
    float x, y, size; // of the square from brow to chin
    float strength;   // 0..1; in video a face fades in and out
} Face;

// A place to look at, with all that it takes to frame it.
typedef struct {
    float x, y, size;
    float faceness;                 // 1 for a face and 0 for anything else
    float left, top, right, bottom; // round it and the other large faces
} Focus;

typedef struct {
    bool is_known;
    Focus focus;
    int face_count;
    Face faces[SUBJECT_MAX_FACES];
} PictureSubject;

// A subject that is a given point.
PictureSubject subject_at(double x, double y);

// Where to centre a window of `width` by `height` pixels so that it shows the subject and stays inside the picture.
// An unknown subject is the picture's centre.
void subject_frame(const PictureSubject *subject, Size picture, double width, double height, double centre[2]);
