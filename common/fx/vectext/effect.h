// Writes words in glowing vector strokes.
#pragma once
#include "effect/effect.h"

PROCESS_WIDE extern const Effect vectext_effect;
