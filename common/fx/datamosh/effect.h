// Plays video as a decoder does that has missed a key frame.
#pragma once
#include "effect/effect.h"

extern const Effect datamosh_effect;
