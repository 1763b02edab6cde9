// A height field over the stage, sampled on a grid, and its slope by central differences.
#pragma once
#include "fx/particles/motion/world.h"

// Nodes are `spacing` units apart, or further on a stage that would need too many.
bool particles_field_open(World *world, float spacing, Error *error);

// The heights, border included, are this many across and down.
static inline Size particles_field_extent(const Field *field) {
    return (Size){field->nodes.width + 2, field->nodes.height + 2};
}

// The place on the stage of a height.
static inline Vector3 particles_field_place(const World *world, int column, int row) {
    return (Vector3){(float)(column - 1) / world->field.nodes_per_unit - world->half_width,
                     (float)(row - 1) / world->field.nodes_per_unit - world->half_height};
}

// Works out the slopes from new heights.
void particles_field_derive(Field *field);

// A Scene's `push`.
void particles_field_push(World *world, int from, int to);
