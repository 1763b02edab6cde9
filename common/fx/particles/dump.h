// The particles as tab-separated text: frame, id, x, y, z, vx, vy, vz.
#pragma once
#include "base/buffer.h"
#include "fx/particles/motion/world.h"

// Appends one line for each live particle, after a line of headings if asked. Numbers read back as the same floats.
bool particles_dump(const World *world, int frame, bool with_headings, Buffer *text, Error *error);
