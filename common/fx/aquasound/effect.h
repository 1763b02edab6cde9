// Synthesizes sea-creature sounds.
#pragma once
#include "effect/sound_effect.h"

extern const SoundEffect aquasound_effect;
