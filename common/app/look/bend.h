// A look as a stage that can be bent: turned up or down, mixed as a whole, and changed in its parts.
#pragma once
#include "engine/chain.h"

// Appends the head of a look that is about to be loaded, to be given options. See engine/group.h.
Stage *bend_begin(Chain *chain, Error *error);

// Once the look's stages follow the head at `index`: applies its --set, and takes it out again if it has nothing else
// to say.
bool bend_end(Chain *chain, int index, Error *error);

// Appends the looks that `shared` names with --look, under its --strength and --set if it has them.
bool bend_load_looks(Chain *chain, Settings *shared, Error *error);

// Whether --set means this stage by a tool's name, which may lack its -render.
bool bend_is_of_tool(const Stage *stage, const char *tool);
