// Sends a picture through composite video, a NES or a VHS tape.
#pragma once
#include "effect/effect.h"

extern const Effect ntscify_effect;
