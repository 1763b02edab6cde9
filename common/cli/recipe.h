// The shell command that repeats a run, for a picture to carry.
#pragma once
#include "cli/arguments.h"

// Appends a space and `word`, quoted where the shell needs it.
bool recipe_add_word(Buffer *command, const char *word, Error *error);

// Appends each option that was set and shapes the result, but for those in the NULL-terminated `left_out`.
bool recipe_add_options(Buffer *command, const Arguments *arguments, const char *const *left_out, Error *error);
