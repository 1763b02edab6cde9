// A character as strokes: the font's own for ASCII, and for other Latin letters those with marks added.
#pragma once
#include <hersheyfont.h>
#include <stdbool.h>
#include <stdint.h>

enum { GLYPH_MAX_STROKES = 512 };

// In the font's units: letters stand on y = 0 with y upwards, and capitals are 21 high.
typedef struct {
    float x, y;
} GlyphPoint;

typedef struct {
    float width;
    int count;
    GlyphPoint strokes[GLYPH_MAX_STROKES][2];
} StrokeGlyph;

// False if the character cannot be drawn; the glyph is then a space. Marks must be composed with their letter (NFC).
bool glyph_build(StrokeGlyph *glyph, uint32_t character, struct hershey_font *font);
