// The driver of the sound tools.
#pragma once
#include "effect/sound_generator.h"

// Returns the exit status.
int sound_tool_main(const SoundGenerator *effect, int argc, char **argv);
