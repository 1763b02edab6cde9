// Looks: chains that are stored. `version = 1` and any shared options come first, and then a [tool] section for each
// stage, in the syntax of config files.
#pragma once
#include "engine/chain.h"

// Appends the stages of a built-in look or a file, and gives `shared` the options before them.
bool look_load(Chain *chain, Settings *shared, const char *name, Error *error);

// The same from text, which it cuts up. Paths are relative to the file `path`, if that is not NULL.
// Such a file is held to the rules of trust.h, unless `shared` has --trust or it is the user's own.
bool look_parse(Chain *chain, Settings *shared, char *text, const char *path, Error *error);

// Writes what the user gave. Paths are relative to the file that standard output goes to, else to the working folder.
bool look_write(const Chain *chain, const Settings *shared, Buffer *out, Error *error);
