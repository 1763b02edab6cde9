// The light on a world's floor, which its blocks and sprites take too: of the sky, bulbs, lamps and the viewer.
#pragma once
#include "fx/tilemap/world.h"

enum {
    LIGHT_SAMPLES = 8, // along a cell
    SIGHT_CELLS = 16,  // the haze hides what is further
    LIGHT_MAP_SIDE = (2 * SIGHT_CELLS + 3) * LIGHT_SAMPLES,
    LIGHT_UNIT = 128 // the level of a light map that leaves a colour as it is
};

// What does not depend on the viewer.
typedef struct {
    uint8_t *openness; // to the sky, for the room and a cell round it
    uint8_t *pools;    // of each light, with the shadows of blocks
} Lighting;

// The light round a viewer, as factors of sRGB levels.
typedef struct {
    int x, y; // the cell at its top left
    Color samples[LIGHT_MAP_SIDE * LIGHT_MAP_SIDE + 1];
} LightMap;

// Fills a zeroed lighting. Call lighting_free whatever the result.
bool lighting_build(Lighting *lighting, const BlockWorld *world, Error *error);
void lighting_free(Lighting *lighting);

// 1 for a light that the viewer at x, y touches, and less for one that is far.
float lighting_strength(const WorldLight *light, double x, double y);

// The map for a viewer at x, y. The caller frees it.
LightMap *lighting_map(const Lighting *lighting, const BlockWorld *world, double x, double y, Error *error);

// The three factors at a point.
void lighting_at(const LightMap *map, double x, double y, float factors[3]);
