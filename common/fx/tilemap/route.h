// The camera's smooth, closed walk through a world.
#pragma once
#include "fx/tilemap/world.h"

typedef struct {
    double x, y;    // cells
    double heading; // radians clockwise from north
} Pose;

typedef struct {
    Pose pose;
    double effort; // from the start: cells walked, with turns counted in, so that the walk slows for them
} RoutePoint;

typedef struct {
    RoutePoint *points; // `count`, and the first once more
    int count;
    double effort; // of one lap
    double start;  // the effort at which the view is best
} Route;

// Fills a zeroed route whose lap takes about `effort`, if the world has one. Free its points whatever the result.
bool route_plan(Route *route, const BlockWorld *world, double effort, uint64_t seed, Error *error);

// After any effort from the start; it goes round and round.
Pose route_pose(const Route *route, double effort);
