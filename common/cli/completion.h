// Shell completion scripts, made from a tool's option tables.
#pragma once
#include "param/settings.h"

typedef enum { COMPLETION_BASH, COMPLETION_ZSH, COMPLETION_FISH } CompletionShell;

// In that order, NULL-terminated.
extern const char *const completion_shells[];

bool completion_write(const Settings *settings, CompletionShell shell, Buffer *out, Error *error);
