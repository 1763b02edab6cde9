// Sends a picture through composite video, a NES or a VHS tape.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect ntscify_effect;
