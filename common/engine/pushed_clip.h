// Frames that are handed over one at a time, by a host or as a camera gives them. Like a pipe it cannot seek: only the
// latest frame has a picture, and gives it once.
#pragma once
#include "engine/clip.h"

// `count` is 0 if unknown. If the frames say what their sound does, followers go by that.
Clip *pushed_clip(int count, Error *error);

// Takes the frame over. Its info's index is above that of the last.
void pushed_clip_add(Clip *clip, Frame *frame);
