// Gives a picture another shape or zoom, with its subject in view.
#pragma once
#include "effect/effect.h"

extern const Effect reframe_effect;
