// Turns damage into a conforming JPEG that looks the same in every viewer.
//
// A decoder that meets damaged data never finds its place again, which washes out or greys the rest of the picture.
// Baking decodes the damage as one that does would: it knows where each MCU starts, so a scan hit ends with its band,
// and a misread MCU spoils only itself and what follows for a while.
#pragma once
#include "fx/jpgglitch/damage.h"

bool bake_damage(const ParsedJpeg *parsed, const Damage *damage, Buffer *out, Error *error);
