// Changes the speed and the order of a clip's frames, and of its sound.
#pragma once
#include "effect/effect.h"

extern const Effect retime_effect;
