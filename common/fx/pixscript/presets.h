// The built-in scripts: the filters, and then the generators.
#pragma once
#include "base/buffer.h"

enum { PRESET_FIRST_GENERATOR = 22 };

// NULL-terminated.
extern const char *const pixscript_preset_names[];

// Its first line is a comment that says what it does.
const char *pixscript_preset_text(int index);

// A line for each: its name, its knobs and that comment, parted by tabs.
bool pixscript_presets_list(Buffer *text, Error *error);
