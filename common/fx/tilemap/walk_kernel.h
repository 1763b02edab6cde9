// Shades the sky, blocks and floor of a walk's frame, eight columns at a time. The camera is level, so each column
// meets one block's face, at one depth.
#pragma once
#include "base/cpu.h"
#include "fx/tilemap/lighting.h"

enum { COLUMN_GROUP = 8, MOST_GLARES = 48 };

#define EYE_HEIGHT 0.56f // cells

// Depths are along the camera's axis.
typedef struct {
    float ray_x[COLUMN_GROUP], ray_y[COLUMN_GROUP]; // how far the ray goes for each cell of depth
    float stretch[COLUMN_GROUP];                    // that step's length
    float depth[COLUMN_GROUP];                      // of the face, or beyond sight
    float u[COLUMN_GROUP], u_step[COLUMN_GROUP];    // the place across the face, 0..1, and a pixel's share of it
    float light[3][COLUMN_GROUP];
    float shine[COLUMN_GROUP]; // the factor of the texels that shine
    int32_t texture[COLUMN_GROUP];
} ColumnGroup;

// The glow in the air round a light.
typedef struct {
    float x, radius; // pixels
    float color[3];  // levels at its middle
} Glare;

typedef struct {
    Frame *out; // RGB
    const BlockWorld *world;
    const LightMap *light;
    float x, y;           // of the camera
    float focal, horizon; // pixels
    ColumnGroup *groups;
    Color *sky; // for each row
    Glare glares[MOST_GLARES];
    int glare_count;
} WalkFrame;

// The share of the sky's colour in what lies at `distance`. For floats, or vectors of them, up to SIGHT_CELLS.
#define HAZE_AT(distance)                                                                                              \
    ((distance) * (distance) *                                                                                         \
     (3.0f / SIGHT_CELLS / SIGHT_CELLS - (distance) * (2.0f / SIGHT_CELLS / SIGHT_CELLS / SIGHT_CELLS)))

// `scratch` holds COLUMN_GROUP pixels for each row.
KERNEL_DECLARE(void, walk_shade_group, (const WalkFrame *frame, int group, int32_t *scratch));
