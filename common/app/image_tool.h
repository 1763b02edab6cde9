// The driver of the picture tools.
#pragma once
#include "effect/image_effect.h"

// Runs one effect from its command line. Returns the exit status.
int image_tool_main(const ImageEffect *effect, int argc, char **argv);
