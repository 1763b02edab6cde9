// Tiled's XML files (maps, tilesets and templates), restated in the shape of its JSON ones, so one reader serves both.
#pragma once
#include "base/error.h"

#include <jansson.h>

// Attributes stay strings, as do CSV cells. The root's "type" is its element's name. The caller releases the result.
json_t *tmx_to_json(const char *text, Error *error);
