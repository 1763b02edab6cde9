// Builds a chain's stages from a pipeline's text.
#pragma once
#include "engine/chain.h"

// Appends the stages of "tool options | look options". `shared` has the options that belong outside them.
bool chain_text_parse(Chain *chain, Settings *shared, const char *pipeline, Error *error);
