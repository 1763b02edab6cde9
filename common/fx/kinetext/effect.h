// Animates plain text as kinetic typography.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect kinetext_effect;
