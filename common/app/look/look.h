// Looks: chains that are stored. `version = 1` and any shared options come first, and then a [tool] section for each
// stage, in the syntax of config files.
#pragma once
#include "engine/chain.h"

// Appends the stages of a built-in look or a file, and gives `shared` the options before them.
bool look_load(Chain *chain, Settings *shared, const char *name, Error *error);

// The same from text, which it cuts up. Paths are relative to the file `path`, if that is not NULL.
bool look_parse(Chain *chain, Settings *shared, char *text, const char *path, Error *error);

// Writes what the user gave. Paths are made absolute, since where the look will be kept is not known.
bool look_write(const Chain *chain, const Settings *shared, Buffer *out, Error *error);
