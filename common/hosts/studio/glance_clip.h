// For quick previews: a clip whose frames say where their subject is, from a look at that frame alone. The engine's own
// search follows the subject from earlier frames, which makes a jump slow.
#pragma once
#include "engine/clip.h"

// `input` should keep its last frame.
Clip *glance_clip(Clip *input, Error *error);
