// The looks that go by a name: the built-in ones, and those in the user's own folder.
#pragma once
#include <limits.h>
#include <stdbool.h>

// NULL-terminated, the built-in ones first. The folder is read once.
const char *const *look_names(void);

// Gives the file of one of the user's own. False if there is none.
bool look_find_own(const char *name, char path[PATH_MAX]);

// Whether it is one of those, or random.
bool look_is_named(const char *name);
