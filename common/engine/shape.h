// A clip cropped and scaled, as --crop, --aspect, --cover and --fit say.
#pragma once
#include "engine/clip.h"
#include "engine/stage_options.h"

// The input itself, if the shape asks for nothing.
// `subject` has the --subject that counts; if that is not given, `is_auto` says whether to look for one.
Clip *shape_clip(Clip *input, InputShape shape, const MovingOptions *subject, bool is_auto, Error *error);
