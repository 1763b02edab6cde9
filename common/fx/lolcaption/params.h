// What the user decides.
#pragma once
#include "fx/lolcaption/layout.h"
#include "param/option.h"

typedef struct {
    CaptionLook look;
    const char *top, *bottom, *language;
    Asset font, subtitles, captions;
    TextList texts;
    bool keep_case, markup, template, list_fonts;
} CaptionParams;
