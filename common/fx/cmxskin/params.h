// What the user decides.
#pragma once
#include "image/color/grade.h"
#include "image/color/skins.h"
#include "param/option.h"

typedef enum { HIGHLIGHTS_SOFT, HIGHLIGHTS_CLIP } Highlights;
typedef enum { SKIN_LEVELS_AUTO, SKIN_LEVELS_NONE } SkinLevels;

typedef struct {
    Skin keys;
    Color white;
    double multiply[4], offset[4], matrix[20];
    int skin, highlights;
    SkinLevels levels;
    TextList swaps;
    Asset palette, lut;
    Grade grade;
    Size sheet;
    bool mono, random, colorblind, print_matrix, shades, list_colors;
} SkinParams;
