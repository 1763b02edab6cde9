// What the user decides.
#pragma once
#include "base/option.h"
#include "fx/lolcaption/page.h"

typedef struct {
    CaptionLook look;
    const char *top, *bottom, *language;
    Input font, subtitles, captions;
    TextList texts;
    bool keep_case, markup, template, list_fonts;
} CaptionParams;
