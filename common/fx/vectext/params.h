// What the user decides.
#pragma once
#include "fx/vectext/phosphor.h"
#include "image/camera_options.h"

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
