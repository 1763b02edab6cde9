// The image scene's landscape.
#pragma once
#include "base/cpu.h"
#include "fx/particles/motion/world.h"

// Sets rows of the field's heights to the picture's brightness round each node, 0..1. `context` is the World.
KERNEL_DECLARE(void, terrain_sample_rows, (void *context, int top, int bottom));
