// Where the eye goes in a picture with no face: to detail, skin, strong and rare colour, and motion.
#pragma once
#include "image/subject/glance.h"

// On the grid of a Glance. A zeroed one is empty.
typedef struct {
    float cells[GLANCE_CELLS];
} Interest;

// For a small frame with no alpha. `before` is a glance of a moment ago, or NULL.
void interest_measure(Interest *interest, const Frame *frame, const Glance *now, const Glance *before);

// The middle of the most interesting part. If `held` is not NULL, another part must be clearly better to win.
Focus interest_focus(const Interest *interest, const Focus *held);
