// Turns text or a recording into the speech of an LPC chip.
#pragma once
#include "audio/sound_effect.h"

extern const SoundEffect lpcsay_effect;
