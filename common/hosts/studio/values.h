// The values that the page gives to options: which it may give, and how they are written on a command line.
#pragma once
#include "engine/stage.h"

typedef enum {
    FILES_BY_PATH,     // where they are, for a run
    FILES_BY_NAME,     // as the user knows them, for the command line
    FILES_BY_BASE_NAME // for a look file, which names only what is beside it
} FileNaming;

typedef struct {
    FileNaming files;
    double scale; // of the picture, which lengths in pixels follow
} StudioWording;

// Whether the page has the option at all. It has none that writes a file, prints a list, or chooses what is written.
bool studio_offers(const Option *option);

// `effect` is NULL for an option of the whole run.
bool studio_takes_file(const Effect *effect, const Option *option);

// Appends the value as it is to be typed, or refuses it.
bool studio_value_write(const Effect *effect, const Option *option, const char *value, StudioWording wording,
                        Buffer *out, Error *error);
