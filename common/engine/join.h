// Clips one after another, each with its own sound. All parts but the two latest are at rest, so there may be
// thousands.
#pragma once
#include "engine/clip.h"

// `parts` has one clip at least, and stays the caller's. The sound has the highest rate and the most channels of any.
Clip *join_clip(Clip *const *parts, int count, Error *error);
