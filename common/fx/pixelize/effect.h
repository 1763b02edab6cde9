// Turns a picture into pixel art.
#pragma once
#include "effect/effect.h"

extern const Effect pixelize_effect;
