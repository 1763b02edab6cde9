// Lists of colours: the built-in ones, and those that users keep in files.
#pragma once
#include "base/error.h"
#include "image/color/color.h"

enum { PALETTE_MAX_COLORS = 1024, PALETTE_NAME_SIZE = 32 };

typedef struct Palette {
    int count;
    Color colors[PALETTE_MAX_COLORS];
    Oklab labs[PALETTE_MAX_COLORS];
    char names[PALETTE_MAX_COLORS][PALETTE_NAME_SIZE]; // "" where a colour has none
} Palette;

// NULL-terminated.
extern const char *const palette_names[];

// False if there is no such built-in palette. "nes" is in the console's own order of 64.
bool palette_builtin(Palette *palette, const char *name);

// A name ends at a tab.
bool palette_add(Palette *palette, Color color, const char *name, Error *error);

// The index of the colour that looks most like `lab`.
int palette_nearest(const Palette *palette, Oklab lab);

static inline Color palette_snap(const Palette *palette, Color color) {
    return palette->colors[palette_nearest(palette, color_to_oklab(color))];
}
