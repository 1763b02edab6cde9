// Draws 3D models.
#pragma once
#include "effect/effect.h"

PROCESS_WIDE extern const Effect mesh_effect;
