// Synthesizes sea-creature sounds.
#pragma once
#include "effect/sound_generator.h"

extern const SoundGenerator aquasound_effect;
