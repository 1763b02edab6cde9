// Whether an output's name promises a kind of file, so that other bytes under it would mislead.
#pragma once
#include <stdbool.h>

// False for no extension, and for those that name no kind of file, such as tmp, out and part.
bool file_kind_is_named(const char *extension);
