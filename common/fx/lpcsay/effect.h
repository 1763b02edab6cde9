// Turns text or a recording into the speech of an LPC chip.
#pragma once
#include "effect/sound_effect.h"

extern const SoundEffect lpcsay_effect;
