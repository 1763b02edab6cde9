// What a tool says about itself, made from its option tables.
#pragma once
#include "param/settings.h"

bool help_write(const Settings *settings, Buffer *out, Error *error);

// One row for each option: name, letter, type, count, min, max, default, choices, sweep, scope, unit. An empty field is
// "-".
bool help_write_table(const Settings *settings, Buffer *out, Error *error);

// Prints a short usage to standard error and fails as wrong usage, for a tool that would wait on a terminal.
bool help_refuse_terminal(const Command *command, Error *error);

// One word, as --list-options prints it.
const char *help_type_name(const Option *option);
