// Puts captions on a picture.
#pragma once
#include "effect/effect.h"

PROCESS_WIDE extern const Effect lolcaption_effect;
