// The driver of the picture tools.
#pragma once
#include "effect/effect.h"

// Runs one effect from its command line. Returns the exit status.
int picture_tool_main(const Effect *effect, int argc, char **argv);
