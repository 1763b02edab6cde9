// A clip that can be read in any order at little cost, because it keeps its input's frames and sound in $TMPDIR.
#pragma once
#include "engine/clip.h"

// A pipe, or a clip that needs every frame, is kept as it passes, up to SPOOL_MAX_BYTES. Of any other, only the frames
// that spool_clip_hold names are. Unless it `keeps_sound`, that is read from the input.
Clip *spool_clip(Clip *input, bool keeps_sound, Error *error);

// Reads these frames in order, unless it has them, in place of those that it held before.
bool spool_clip_hold(Clip *clip, Range range, Error *error);

bool spool_clip_holds(const Clip *clip, int index);
