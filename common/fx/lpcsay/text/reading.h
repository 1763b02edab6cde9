// Reads text as people type it: turns numbers, signs, units, dates and capitals into plain words.
#pragma once
#include "base/buffer.h"

// The characters beyond ASCII that a text may hold.
#define READING_SYMBOLS L"£€¥₹¢°µΩ–²³"

// Appends ASCII. Line breaks and punctuation stay, and a capital that stands alone is a letter's name.
bool reading_expand(const char *text, Buffer *out, Error *error);
