// Packs frames into a sheet, and cuts a sheet into frames.
#pragma once
#include "effect/effect.h"

extern const Effect spritesheet_effect;
