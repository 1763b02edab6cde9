// A formula as the value of an option.
#pragma once
#include "param/formula/formula.h"
#include "param/value.h"

// Refuses one that gives more or fewer numbers than the option takes. The error names the option.
Formula *value_formula_compile(const Option *option, const char *text, Error *error);

// Each number is held to the option's range. A colour's parts run from 0 to 1.
void value_formula_run(const Formula *formula, const Option *option, SweepPoint point, OptionValue *value);
