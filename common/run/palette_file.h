// The --palette of tools that take a list of colours.
#pragma once
#include "image/palette.h"

// `name` is a built-in palette or a file.
bool palette_load(Palette *palette, const char *name, Error *error);
