// Sends a picture through composite video, a NES or a VHS tape.
#pragma once
#include "image/image_effect.h"

extern const ImageEffect ntscify_effect;
