// A clip whose frames say what its sound does while they show. Each is heard after all those before it, so a part
// agrees with the whole.
#pragma once
#include "engine/clip.h"

// The input's sound has been opened for followers. Frames that have been heard already are left as they are.
Clip *listener_clip(Clip *input, Error *error);

// For a clip with no sound: every follower rests at a level that shows its effect.
Clip *listener_at_rest_clip(Clip *input, Error *error);
