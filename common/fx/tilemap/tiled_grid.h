// Where the cells and objects of a Tiled map lie, in pixels, on each kind of grid.
#pragma once
#include "image/tiled_map.h"

typedef struct {
    double x, y;
} GridPoint;

typedef struct {
    double x, y, width, height;
} GridArea;

// The bottom left corner of a cell's bounding box, on which its tile stands.
GridPoint tiled_grid_cell(const TiledMap *map, int column, int row);

GridPoint tiled_grid_object(const TiledMap *map, const TiledObject *object);

// What the picture shows: the map, or the used chunks of an infinite one, with room for the layers' offsets.
GridArea tiled_grid_bounds(const TiledMap *map);
