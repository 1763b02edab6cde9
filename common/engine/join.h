// Clips one after another, each with its own sound. A part is first used when the one before it has ended, and all but
// the two latest are at rest, so there may be thousands.
#pragma once
#include "engine/clip.h"

// `parts` has one clip at least, and stays the caller's. The sound has the format of the first part's.
Clip *join_clip(Clip *const *parts, int count, Error *error);
