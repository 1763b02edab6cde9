// What the user decides.
#pragma once
#include "effect/camera_options.h"
#include "fx/vectext/phosphor.h"

typedef struct {
    Phosphor phosphor;
    Layout layout;
    Size size;
    CameraOptions camera;
    int font;
    double depth, glow;
    Color background;
    bool reveal;
} VectextParams;
