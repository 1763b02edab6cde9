// The driver of bendkit itself, which runs several picture effects in one process.
#pragma once
#include "effect/image_effect.h"

// `effects` is NULL-terminated. `tools` names every tool of the toolbox, parted by spaces. Returns the exit status.
int chain_tool_main(const ImageEffect *const *effects, const char *tools, int argc, char **argv);
