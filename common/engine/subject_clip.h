// A clip whose frames know their subject. Describing a frame then costs making it, and all those before it.
#pragma once
#include "engine/clip.h"
#include "engine/stage_options.h"

// The options' --subject may name a place, which is then the subject of every frame; faces are looked for only if the
// options use them. Frames that know their subject already keep it.
Clip *subject_clip(Clip *input, const MovingOptions *options, Error *error);

// The same, but the search begins afresh every second or two, so that a jump reads few frames. Faces may then shift a
// little, and the focus may leap.
Clip *subject_clip_with_restarts(Clip *input, const MovingOptions *options, Error *error);
