// The NES's 64 colours: the wave that each one sends, and which of them stand for any other colour.
#pragma once
#include "fx/ntscify/params.h"
#include "image/color/palette.h"

// Ticks in a cycle of the subcarrier.
enum { NES_CYCLE = 12, NES_PALETTE_SIZE = 64 };

// On the scale 0..255 from black to white.
float nes_colors_level(int color, unsigned emphasis, int tick);

// U (axis 0) or V (axis 1) of the subcarrier.
float nes_colors_carrier(int tick, int axis);

// Whether a frame of RGB has more colours than a game could.
bool nes_colors_is_photo(const Frame *frame);

// What matching needs. It is filled when first used, if `palette.count` is 0.
typedef struct {
    Palette palette;                  // as emulators draw them
    float shown[NES_PALETTE_SIZE][3]; // as our decoder does: Y, U and V in levels
} NesColors;

// The colours for a tile of two rows, a byte each from the lowest, with NES_MATCH_KNOWN set. Without `dithers` both
// are the nearest. Dither along a row would beat against the subcarrier. A cell is a colour of 5 bits a channel,
// red highest.
uint32_t nes_colors_match(NesColors *colors, int cell, bool dithers);
#define NES_MATCH_KNOWN 0x80000000u
