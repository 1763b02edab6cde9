// The names that an array can have in C and in an Arduino sketch.
#pragma once
#include "base/error.h"

enum { C_NAME_SIZE = 64 };

// The error is one of usage, and its text follows a subject such as "the name".
bool c_name_check(const char *name, Error *error);
