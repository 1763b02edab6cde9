// The blocky capitals and figures of the on-screen display.
#pragma once
#include <stdbool.h>

enum { OSD_GLYPH_WIDTH = 6, OSD_GLYPH_HEIGHT = 7 };

// Whether a character has a dot there. '>' is the sign for play and '*' that for recording; what it lacks is blank.
bool osd_font_has_dot(char character, int column, int row);
