// A clip cropped and scaled, as --crop, --aspect, --cover and --fit say.
#pragma once
#include "engine/clip.h"
#include "engine/stage_options.h"

// The input itself, if the shape asks for nothing.
Clip *shape_clip(Clip *input, const InputShape *shape, Error *error);
