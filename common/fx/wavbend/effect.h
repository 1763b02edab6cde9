// wavbend: lo-fi for sound.
#pragma once
#include "effect/effect.h"

extern const Effect wavbend_effect;
