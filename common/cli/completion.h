// Shell completion scripts, made from a tool's option tables.
#pragma once
#include "cli/arguments.h"

extern const char *const completion_shells[];

// For the shell that --completion names.
bool completion_write(const Arguments *arguments, Buffer *out, Error *error);
