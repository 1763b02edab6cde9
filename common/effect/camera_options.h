// The options of the camera, for every effect that has one.
#pragma once
#include "param/option.h"

typedef struct {
    NumberList rotate; // degrees, as camera_make takes them; none for the effect's own view
    double focal, eye_distance;
    bool anaglyph;
} CameraOptions;

// Rows for the CameraOptions at `field` of `Struct`. The defaults are text, as they would be typed.
// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
#define CAMERA_OPTIONS(Struct, field, least_focal, usual_focal, usual_eye_distance) \
    {"rotate", OPTION_AT(Struct, field.rotate), "YAW,PITCH[,ROLL]", "turn the view, in degrees", .min = -36000, \
     .max = 36000, .fewest = 2, .most = 3, .unit = UNIT_DEGREES}, \
    {"focal", OPTION_AT(Struct, field.focal), "UNITS", "depth z is drawn at scale f/(f+z)", .initial = (usual_focal), \
     .min = (least_focal), .max = 1e6, .unit = UNIT_SCENE}, \
    {"anaglyph", OPTION_AT(Struct, field.anaglyph), NULL, "red-cyan stereo, for what is in 3D"}, \
    {"eye-distance", OPTION_AT(Struct, field.eye_distance), "UNITS", "between the two eyes", \
     .initial = (usual_eye_distance), .max = 100, .unit = UNIT_SCENE}
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
