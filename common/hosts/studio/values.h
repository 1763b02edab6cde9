// The values that the page gives to options: which it may give, and how they are written on a command line.
#pragma once
#include "engine/stage.h"

typedef struct {
    bool uses_paths; // files go by where they are, and not by their names
    double scale;    // of the picture, which lengths in pixels follow
} StudioWording;

// Whether the page has the option at all. It has none that writes a file, prints a list, or chooses what is written.
bool studio_offers(const Option *option);

// `effect` is NULL for an option of the whole run.
bool studio_takes_file(const Effect *effect, const Option *option);

// Appends the value as it is to be typed, or refuses it.
bool studio_value_write(const Effect *effect, const Option *option, const char *value, StudioWording wording,
                        Buffer *out, Error *error);
