// Lays a picture, an animation or a video on the input.
#pragma once
#include "effect/effect.h"

extern const Effect overlay_effect;
