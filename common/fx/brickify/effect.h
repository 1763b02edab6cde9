// Builds a picture out of toy bricks.
#pragma once
#include "effect/effect.h"

extern const Effect brickify_effect;
