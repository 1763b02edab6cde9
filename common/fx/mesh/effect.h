// Draws 3D models.
#pragma once
#include "effect/image_effect.h"

extern const ImageEffect mesh_effect;
