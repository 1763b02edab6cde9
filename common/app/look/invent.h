// Looks that are made up from a seed.
#pragma once
#include "base/buffer.h"

// Appends the text of a look file.
bool look_invent(uint64_t seed, Buffer *text, Error *error);
