// The colours that a wall may use, which of them suits a stud, and BrickLink's numbers for them.
#pragma once
#include "image/color/palette.h"
#include "image/frame.h"

enum { STOCK_NO_NUMBER = 0 };
enum { STOCK_OPAQUE_FROM = 128 }; // the least alpha at which a stud gets a brick

// A colour as bricks are matched: Oklab with a gap opened round the greys, so that pale skin and sky count as coloured.
typedef struct {
    float l, a, b, chroma;
} BrickTint;

typedef struct {
    Palette palette;
    BrickTint tints[PALETTE_MAX_COLORS];
    int numbers[PALETTE_MAX_COLORS]; // BrickLink's
} BrickStock;

// Some of a stock's colours, by their places in its palette.
typedef struct {
    int count;
    int16_t colors[PALETTE_MAX_COLORS];
} StockChoice;

// Fills `all` with the colours to build with. Those of the built-in bricks that are not sold are left out, and those
// that it lacks are added at its end, so each colour keeps its place.
bool stock_open(BrickStock *stock, StockChoice *all, const Palette *palette, bool is_builtin_bricks, Error *error);

// Refuses a choice with a colour that has no number.
bool stock_check_numbers(const BrickStock *stock, const StockChoice *choice, Error *error);

// Keeps the `most` colours that serve a picture of studs best.
void stock_narrow(const BrickStock *stock, StockChoice *choice, const Frame *studs, int most);

// The place in the palette of the chosen colour that suits `lab`. Hue counts for more than lightness.
// `own` is the stud's colour before dithering made it `lab`.
int stock_nearest(const BrickStock *stock, const StockChoice *choice, Oklab lab, Oklab own);
