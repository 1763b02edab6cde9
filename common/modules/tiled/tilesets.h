// A map's tilesets, and the other files that it names.
#pragma once
#include "codec/tiled_read.h"
#include "modules/tiled/fields.h"

// One map's reading.
typedef struct {
    TiledMap *map;
    const char *path;
    const TiledFiles *files;
    json_t *templates;  // those read so far, by name
    json_t *known_sets; // the indices of external tilesets, by path
    size_t cell_count;
} MapReading;

// Reads the document that the file `named_in` calls `name`. The caller frees *path and releases the result.
json_t *tilesets_load_document(const MapReading *reading, const char *named_in, const char *name, char **path,
                               Error *error);

// Adds the picture that an object of the file `named_in` names, if it names one; else *image is TILED_NONE.
bool tilesets_add_image(MapReading *reading, Fields *owner, const char *named_in, int *image, Error *error);

// Adds the tileset that `entry` holds or names, and gives its index. A `first_gid` of 0 is for a template's, which is
// added only if it is new.
bool tilesets_add(MapReading *reading, const json_t *entry, const char *named_in, int first_gid, int *index,
                  Error *error);
