// A picture with its captions: where each goes in each style, and how they appear over time.
#pragma once
#include "fx/lolcaption/text_image.h"

typedef enum { STYLE_CLASSIC, STYLE_BANNER, STYLE_POSTER, STYLE_SUBTITLE } Style;
typedef enum { REVEAL_NONE, REVEAL_TYPE, REVEAL_WORD, REVEAL_POP } Reveal;
typedef enum { PLACE_TOP, PLACE_BOTTOM, PLACE_FREE } Place;

// Lengths are pixels, or NAN for a share of the font's size.
typedef struct {
    Style style;
    Align align;
    Reveal reveal;
    double font_size;
    double angle;  // degrees clockwise
    double margin; // percent of the shorter side
    Color color;
    bool has_color; // else it is white, or black on a banner
    TextDecoration decoration;
} CaptionLook;

typedef struct {
    Place place;
    double at[2]; // percent of the picture, for PLACE_FREE
    Wording wording;
    bool is_cue; // of the subtitles

    Typeset typeset;
    double middle[2]; // on the page
    Frame text_image; // of the whole caption

    // The part that a reveal showed last, which the next frames often show too. Frames that run at once share it.
    Frame part_image;
    double part_shown;
} Caption;

// Zero it first.
typedef struct {
    Caption *captions;
    int count;
    Size size;
    Rect picture; // where the input goes
    int rule;     // the width of a poster's white line
} CaptionLayout;

// The page takes the wording over, whatever the result.
bool layout_add(CaptionLayout *layout, Place place, const double at[2], Wording *wording, Error *error);

bool layout_arrange(CaptionLayout *layout, Size picture, const CaptionLook *look, const PangoFontDescription *font,
                    Error *error);

// Makes the image of each whole caption.
bool layout_render_text(CaptionLayout *layout, const CaptionLook *look, Error *error);

// How far a reveal has come, 0..1. Cues keep their own time.
typedef struct {
    double captions, top_cues, bottom_cues;
} RevealProgress;

// Frames the picture in place as the style asks, and lays the captions on it as they are at a point of the reveal.
// Any thread may call it.
bool layout_draw(const CaptionLayout *layout, const CaptionLook *look, RevealProgress progress, Frame *frame,
                 Error *error);

void layout_free(CaptionLayout *layout);

// What each style uses when the user does not say.
const char *layout_style_font(Style style, bool keep_case);
