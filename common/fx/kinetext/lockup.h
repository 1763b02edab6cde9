// Sets a story's words in type, locks each phrase into a rectangle, and puts each rectangle beside the one before.
#pragma once
#include "fx/kinetext/story.h"
#include "fx/kinetext/styles.h"

typedef struct {
    const TextStyle *style;
    const PangoFontDescription *font, *minor_font;
    WordingRules wording;
    double aspect; // of the picture
    uint64_t seed;
} LockupRules;

bool lockup_story(Story *story, const LockupRules *rules, Error *error);
