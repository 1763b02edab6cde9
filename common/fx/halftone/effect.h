// Prints a picture in screens of ink.
#pragma once
#include "effect/effect.h"

extern const Effect halftone_effect;
