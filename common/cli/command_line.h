// argv, through getopt_long.
#pragma once
#include "param/settings.h"

// Sets what the command line gives, and the operands.
bool command_line_read(Settings *settings, int argc, char **argv, Error *error);
