// What the user decides.
#pragma once
#include "param/option.h"

typedef struct {
    Size size;
    int style;
    const char *palette, *language;
    Asset input, subtitles, font;
    Color color, accent, background;
    double reading_speed, halo, motion_blur;
    bool keep_case, list_fonts;
} KinetextParams;
