// Draws a Tiled map or a text room, from above or from within.
#pragma once
#include "effect/effect.h"

extern const Effect tilemap_effect;
