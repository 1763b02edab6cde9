// Temporary files that a fatal signal does not leave behind. Failures set errno.
#pragma once
#include <stdbool.h>

// Creates a hidden file in the folder of `beside`. Returns its descriptor and fills *slot, or returns -1.
int temporary_create(const char *beside, int *slot);

// Renames the file to `path`, or removes it if `path` is NULL or the rename fails. Returns whether it was renamed.
bool temporary_finish(int slot, const char *path);

// Whether a file is named as ours are, and so is left over from a run that was killed.
bool temporary_is_ours(const char *path);
