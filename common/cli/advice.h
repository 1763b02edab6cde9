// Words an error's cause with the option that cures it.
#pragma once
#include "base/error.h"

// Adds the advice to the text, once.
void advice_add(Error *error);
