// Companions are the files that another file names: a model's materials, a map's tilesets, a legend's sheet.
// What is noted here holds for the whole process. Any thread may call these.
#pragma once
#include "base/buffer.h"

// Whether a path leads to a place in or under the folder of `file`, once links are followed. One that leads to nothing
// is judged by its spelling.
bool companion_is_beside(const char *file, const char *path);

// Says that the look `look` names `file`, whose companions must then lie beside the look too.
bool companions_confine(const char *file, const char *look, Error *error);

// Notes that `named_in` names `path`, or refuses it if it breaks such a rule. A NULL `named_in` stands for any
// confined file.
bool companion_admit(const char *named_in, const char *path, Error *error);

// Appends the companions that have been noted for a file, relative to it and each with its zero byte, and forgets them.
bool companions_take(const char *named_in, Buffer *names, Error *error);

// Frees every rule and note, once nothing is open that they are about.
void companions_forget(void);
