// What the user decides.
#pragma once
#include "base/option.h"
#include "image/skins.h"

typedef struct {
    Skin keys;
    Color white;
    double multiply[4], offset[4], matrix[20];
    int skin;
    Input palette;
    Size sheet;
    bool mono, random, colorblind, print_matrix;
} SkinParams;
