#include "fx/tilemap/tiled_grid.h"

#include "base/maths.h"

#include <limits.h>

enum { CHUNK_SIDE = 16 };

// A staggered grid is a hexagonal one whose flat sides have no length. `lanes` are its staggered rows or columns.
typedef struct {
    double along;  // from cell to cell in a lane
    double across; // from lane to lane
    double tip;    // by which lanes overlap
} LaneSteps;

static LaneSteps lane_steps(const TiledMap *map) {
    int along = (map->staggers_x ? map->cell.height : map->cell.width) & ~1;
    int across = (map->staggers_x ? map->cell.width : map->cell.height) & ~1;
    int tip = (across - map->hex_side) / 2;
    return (LaneSteps){along, tip + map->hex_side, tip};
}

static double isometric_origin(const TiledMap *map) {
    return floor((double)map->cells.height * map->cell.width / 2);
}

GridPoint tiled_grid_cell(const TiledMap *map, int column, int row) {
    double width = map->cell.width, height = map->cell.height;
    if (map->grid == GRID_ORTHOGONAL)
        return (GridPoint){column * width, (row + 1) * height};
    if (map->grid == GRID_ISOMETRIC)
        return (GridPoint){isometric_origin(map) + (column - row - 1) * width / 2, (column + row + 2) * height / 2};
    LaneSteps steps = lane_steps(map);
    int lane = map->staggers_x ? column : row, place = map->staggers_x ? row : column;
    double along = (place + ((lane & 1) != map->staggers_even) / 2.0) * steps.along;
    GridPoint corner =
        map->staggers_x ? (GridPoint){lane * steps.across, along} : (GridPoint){along, lane * steps.across};
    return (GridPoint){corner.x, corner.y + (map->cell.height & ~1)};
}

// On an isometric grid, both of an object's coordinates count a cell's height for each cell.
GridPoint tiled_grid_object(const TiledMap *map, const TiledObject *object) {
    if (map->grid != GRID_ISOMETRIC)
        return (GridPoint){object->x, object->y};
    return (GridPoint){isometric_origin(map) + (object->x - object->y) * map->cell.width / map->cell.height / 2,
                       (object->x + object->y) / 2};
}

static Rect used_cells(const TiledMap *map) {
    int left = INT_MAX, top = INT_MAX, right = INT_MIN, bottom = INT_MIN;
    for (int layer = 0; layer < map->layer_count; layer++) {
        for (int index = 0; index < map->layers[layer].chunk_count; index++) {
            const TiledChunk *chunk = &map->layers[layer].chunks[index];
            for (int i = 0; i < chunk->area.width * chunk->area.height; i++) {
                if ((chunk->gids[i] & GID_NUMBER) == 0)
                    continue;
                int x = (chunk->area.x + i % chunk->area.width) & -CHUNK_SIDE;
                int y = (chunk->area.y + i / chunk->area.width) & -CHUNK_SIDE;
                left = min_int(left, x);
                top = min_int(top, y);
                right = max_int(right, x + CHUNK_SIDE);
                bottom = max_int(bottom, y + CHUNK_SIDE);
            }
        }
    }
    if (left == INT_MAX)
        return (Rect){0, 0, max_int(map->cells.width, 1), max_int(map->cells.height, 1)};
    return (Rect){left, top, right - left, bottom - top};
}

static GridArea area_of_cells(const TiledMap *map, Rect cells) {
    double width = map->cell.width, height = map->cell.height;
    if (map->grid == GRID_ORTHOGONAL)
        return (GridArea){cells.x * width, cells.y * height, cells.width * width, cells.height * height};
    if (map->grid == GRID_ISOMETRIC) {
        int side = cells.width + cells.height;
        return (GridArea){isometric_origin(map) + trunc((cells.x - cells.y - cells.height) * width / 2),
                          trunc((cells.x + cells.y) * height / 2), floor(side * width / 2), floor(side * height / 2)};
    }
    LaneSteps steps = lane_steps(map);
    int lanes = map->staggers_x ? cells.width : cells.height, places = map->staggers_x ? cells.height : cells.width;
    double across = lanes * steps.across + steps.tip, along = (places + (lanes > 1) / 2.0) * steps.along;
    if (map->staggers_x)
        return (GridArea){cells.x * steps.across, cells.y * steps.along, across, along};
    return (GridArea){cells.x * steps.along, cells.y * steps.across, along, across};
}

GridArea tiled_grid_bounds(const TiledMap *map) {
    GridArea area =
        area_of_cells(map, map->is_infinite ? used_cells(map) : (Rect){0, 0, map->cells.width, map->cells.height});
    double left = 0, top = 0, right = 0, bottom = 0;
    for (int i = 0; i < map->layer_count; i++) {
        const TiledLayer *layer = &map->layers[i];
        if (layer->kind == LAYER_GROUP)
            continue;
        left = fmax(left, ceil(-layer->x));
        top = fmax(top, ceil(-layer->y));
        right = fmax(right, ceil(layer->x));
        bottom = fmax(bottom, ceil(layer->y));
    }
    return (GridArea){area.x - left, area.y - top, area.width + left + right, area.height + top + bottom};
}
