// What swapped Huffman symbols do. A decoder garbles each MCU that uses one, and comes out of it at the wrong DC level
// and the wrong bit, so all that follows is tinted and shifted. Here those errors fade, and are scaled to the damage's
// strength, so that every picture suffers alike and none is lost.
#pragma once
#include "fx/jpgglitch/damage.h"

// Adds to each MCU's drift, and marks the MCUs that are garbled.
bool misread_scan(const ParsedJpeg *parsed, const Damage *damage, McuDrift *drifts, bool *garbled, Error *error);
