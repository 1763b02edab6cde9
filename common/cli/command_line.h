// argv, by GNU's rules: options may follow operands, until --.
#pragma once
#include "param/settings.h"

// Sets what the command line gives, and the operands, which it moves to the front.
bool command_line_read(Settings *settings, int argc, char **argv, Error *error);
