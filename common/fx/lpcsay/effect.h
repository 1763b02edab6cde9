// Turns text or a recording into the speech of an LPC chip.
#pragma once
#include "effect/sound_generator.h"

extern const SoundGenerator lpcsay_effect;
