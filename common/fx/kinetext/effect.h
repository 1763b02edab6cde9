// Animates plain text as kinetic typography.
#pragma once
#include "effect/effect.h"

PROCESS_WIDE extern const Effect kinetext_effect;
