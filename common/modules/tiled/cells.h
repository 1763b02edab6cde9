// The cells of a tile layer: a list of numbers, CSV, or base64 that may be compressed.
#pragma once
#include "modules/tiled/fields.h"

// Fills `gids` with exactly `count` cells from `data`, which is encoded as the fields of its layer say.
bool cells_decode(uint32_t *gids, size_t count, const json_t *data, Fields *layer, Error *error);
