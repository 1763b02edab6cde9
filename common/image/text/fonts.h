// The fonts that Pango can use. Its objects are not thread-safe, so all use of them goes between lock and unlock.
#pragma once
#include "base/buffer.h"

#include <pango/pangocairo.h>

// Returns the one context, in which layouts have no hinting and so scale exactly.
PangoContext *fonts_lock(void);
void fonts_unlock(void);

// Finds a family, which may be followed by a style ("Noto Serif Italic"), or adds a font file. A family alone gets its
// bold face if it has one. The caller frees the result with pango_font_description_free.
PangoFontDescription *fonts_find(const char *name, Error *error);

// Appends the families, sorted, one a line.
bool fonts_list(Buffer *out, Error *error);
