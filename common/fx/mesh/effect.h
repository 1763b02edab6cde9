// Draws 3D models.
#pragma once
#include "image/image_effect.h"

extern const ImageEffect mesh_effect;
