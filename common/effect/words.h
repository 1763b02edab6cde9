// The words that an effect is given: its operands, or else standard input.
#pragma once
#include "effect/host.h"

// Fills `words` with text, in which `separator` follows each operand. Call asset_free whatever the result.
bool words_read(const EffectHost *host, char separator, size_t max_bytes, Asset *words, Error *error);
