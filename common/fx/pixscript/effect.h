// pixscript: runs a script for each pixel.
#pragma once
#include "effect/effect.h"

extern const Effect pixscript_effect;
