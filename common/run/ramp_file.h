// The --palette of tools that take a ramp.
#pragma once
#include "base/error.h"
#include "image/ramp.h"

// `text` is a ramp's name, colours parted by commas, or whatever palette_load takes.
bool ramp_load(Ramp *ramp, const char *text, Error *error);
