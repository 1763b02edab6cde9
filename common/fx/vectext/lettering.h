// Words as the straight strokes of a Hershey font. x runs right and y down, in the font's units.
#pragma once
#include "base/buffer.h"

#include <hersheyfont.h>

enum { LETTERING_MAX_CHARACTERS = 10000, LETTERING_LINE_PITCH = 36 };

typedef struct {
    float x[2], y[2]; // from the middle of its line
    int line;
} PenStroke;

typedef struct {
    PenStroke *strokes; // in the order of writing
    int stroke_count;
    int lines;
    float width;    // of the widest line
    Buffer missing; // each character that the font lacks, once, as a C string
} Lettering;

// Fills a zeroed lettering from UTF-8; call lettering_free whatever the result. Curly quotes and dashes become plain
// ones, and a character that cannot be drawn leaves a space.
bool lettering_write(Lettering *lettering, const char *text, struct hershey_font *font, Error *error);
void lettering_free(Lettering *lettering);
