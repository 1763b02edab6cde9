// Reads maps of the Tiled editor, through the tiled module.
#pragma once
#include "base/buffer.h"
#include "image/tiled_map.h"

// How the module reaches the files that a map names. Errors name the file.
typedef struct {
    bool (*check)(const char *map, const char *path, Error *error); // that a picture is there to be read
    bool (*load_text)(const char *map, const char *path, Buffer *text, Error *error);
} TiledFiles;

// What the module exports as tiled_parser.
typedef struct {
    bool (*parse)(const char *text, const char *path, const TiledFiles *files, TiledMap *map, Error *error);
} TiledParser;

// Fills a zeroed map from `text`, the UTF-8 content of `path`. Call tiled_map_free whatever the result.
bool tiled_read(const char *text, const char *path, TiledMap *map, Error *error);
