// Breaks a caption into balanced lines at the largest size that fits, and draws it.
#pragma once
#include "base/buffer.h"
#include "image/frame.h"
#include "image/text/wording.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

// Lengths are pixels; a size is the height of the font's em.
typedef struct {
    double width, height; // that the turned block and its border must fit
    double largest_size;
    double angle;                   // radians, clockwise
    double border_per_size, border; // room to keep on each side
} TextBox;

// In ems, from the top left corner of the block's ink to the line's origin.
typedef struct {
    double x, baseline, ink_width;
} TypesetLine;

typedef struct {
    PangoLayout *layout;
    double size;
    double width, height; // of the ink before turning, in ems
    double ascent;        // of the first line's ink above its baseline, in ems
    TypesetLine *lines;
    int line_count;
    int characters, words;
    uint32_t missing; // the first character that no font has, or 0
} Typeset;

// Fills a zeroed typeset; call typeset_free whatever the result.
bool typeset_fit(Typeset *typeset, const Wording *wording, const PangoFontDescription *font, Align align,
                 const TextBox *box, Error *error);
void typeset_free(Typeset *typeset);

// Names, on standard error, a character that no font has. Returns whether there is one.
bool typeset_warn_of_missing(const Typeset *typeset);

// The width and height of the turned block, in ems.
void typeset_extent(const Typeset *typeset, double angle, double extent[2]);

typedef struct {
    double size, angle;
    Color color;
    int shown; // how many characters, or words, from the start
    bool by_words;
} Stroke;

// Draws the block in the middle of a transparent RGBA frame of at most 32,767 pixels a side.
bool typeset_draw(const Typeset *typeset, const Stroke *stroke, Frame *frame, Error *error);
