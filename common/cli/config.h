// Config files: `option = value` lines, in the syntax of base/inifile.h.
#pragma once
#include "base/inifile.h"
#include "param/settings.h"

enum { CONFIG_MAX_BYTES = 1 << 20 };

bool config_read(Settings *settings, const char *path, Error *error);

// The same from text, which it cuts up.
bool config_parse(Settings *settings, char *text, Error *error);

// Writes what the user gave as settings, and the other values in force as comments.
bool config_write(const Settings *settings, Buffer *out, Error *error);

// One line of each.
bool config_set(Settings *settings, const IniEntry *entry, Error *error);
bool config_write_line(const Setting *setting, const char *text, Buffer *out, Error *error);
