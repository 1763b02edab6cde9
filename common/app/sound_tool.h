// The driver of the sound tools.
#pragma once
#include "effect/sound_effect.h"

// Returns the exit status.
int sound_tool_main(const SoundEffect *effect, int argc, char **argv);
