// Paths as a look or an edit stores them: relative to its own folder.
#pragma once
#include "base/buffer.h"

#include <limits.h>

// The folder where an output will lie, as far as can be told, with a slash at its end. NULL is standard output.
void relative_path_folder(const char *output, char folder[PATH_MAX]);

// Appends `path` as seen from that folder, or as it is if it names no file. One that would read as one of `names`, a
// list that may be NULL, gets ./ before it.
bool relative_path_write(const char *folder, const char *path, const char *const *names, Buffer *relative,
                         Error *error);
