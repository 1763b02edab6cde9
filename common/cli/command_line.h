// argv, through getopt_long.
#pragma once
#include "cli/arguments.h"

// Sets what the command line gives, and the operands.
bool command_line_read(Arguments *arguments, int argc, char **argv, Error *error);

// A setting's short option, or 0 if it has none or an earlier setting has taken it.
char command_line_letter(const Arguments *arguments, const Setting *setting);
