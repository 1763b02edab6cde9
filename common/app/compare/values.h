// The values that --compare OPTION[=VALUES] stands for, as they would be typed.
#pragma once
#include "param/settings.h"

enum { COMPARED_MAX_VALUES = 64, COMPARED_VALUE_SIZE = 512 };

typedef struct {
    int count;
    char items[COMPARED_MAX_VALUES][COMPARED_VALUE_SIZE];
} ComparedValues;

// `text` is A..B or A,B,C. It is NULL for the option's choices or its whole range.
bool compared_values_list(ComparedValues *values, const Option *option, const char *text, Error *error);
