// Words an error's cause with the option that cures it.
#pragma once
#include "effect/effect.h"

// Adds the advice to the text, once. `command` is the effect that failed, or NULL.
void advice_add(Error *error, const Command *command);
