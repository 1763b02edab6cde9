// Synthesizes sea-creature sounds.
#pragma once
#include "audio/sound_effect.h"

extern const SoundEffect aquasound_effect;
