// Chooses, from a palette, colours that can be read on a background.
#pragma once
#include "image/color/palette.h"

// NULL-terminated.
extern const char *const ink_palette_names[];

// Reads one of those names, or colours parted by commas. False if `text` is neither.
bool inks_parse_palette(Palette *palette, const char *text);

typedef struct {
    Color ground, plain, accent;
} BlockInks;

// The plain ink has the most contrast with `ground`, and the accent is the one that `turn` picks from the other
// colours that have enough. A clear ground counts as the palette's first colour.
BlockInks inks_choose(const Palette *palette, Color ground, int turn);
