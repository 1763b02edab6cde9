// Names for a batch's files, from a pattern such as "{preset}-{emote}-{seed}".
#pragma once
#include "base/error.h"

#include <limits.h>
#include <stdint.h>

typedef struct {
    const char *source; // a preset's name or a file's, of which the stem is used
    const char *emotion;
    uint64_t seed;
} NameFields;

// A '/' becomes '_'. A field that is unknown, and a name that is empty or too long, are usage errors.
bool take_name_fill(const char *pattern, NameFields fields, char name[NAME_MAX + 1], Error *error);
