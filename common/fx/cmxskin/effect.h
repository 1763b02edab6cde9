// Recolours a picture with a colour matrix.
#pragma once
#include "effect/effect.h"

extern const Effect cmxskin_effect;
