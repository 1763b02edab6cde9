// Config files: `option = value` lines, in the syntax of base/inifile.h.
#pragma once
#include "cli/arguments.h"

enum { CONFIG_MAX_BYTES = 1 << 20 };

bool config_read(Arguments *arguments, const char *path, Error *error);

// The same from text, which it cuts up.
bool config_parse(Arguments *arguments, char *text, Error *error);

// Writes what the user gave as settings, and the other values in force as comments.
bool config_write(const Arguments *arguments, Buffer *out, Error *error);
