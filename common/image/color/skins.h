// Skins to choose from: built-in, drawn at random, or held to a palette.
#pragma once
#include "image/color/color_matrix.h"
#include "image/color/palette.h"

// NULL-terminated.
extern const char *const skin_names[];

Skin skin_builtin(int index);

// Four colours that are easy to tell apart, with the darkest for black. `palette` may be NULL.
// With `colorblind` they also stay apart for protanopes, deuteranopes and tritanopes.
Skin skin_random(uint64_t seed, const Palette *palette, bool colorblind);

// Replaces each colour by the palette's nearest.
Skin skin_snap(Skin skin, const Palette *palette);
