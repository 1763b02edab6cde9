// Checks that a PLY file holds all that its header declares. assimp fills in what is missing without a word.
#pragma once
#include "base/buffer.h"

// `bytes` must be followed by a zero byte.
bool mesh_ply_check(const Buffer *bytes, Error *error);
