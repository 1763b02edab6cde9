// Corrupts a JPEG's bytes.
#pragma once
#include "effect/effect.h"

extern const Effect jpgglitch_effect;
