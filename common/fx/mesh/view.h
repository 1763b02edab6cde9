// The shared camera as rays in the model's space, and the framing that fits the model into the picture.
#pragma once
#include "effect/camera_options.h"
#include "fx/mesh/tracer.h"

// The camera's options are in units, of which the model's radius has this many.
enum { MESH_UNITS_PER_RADIUS = 100 };

typedef struct {
    Camera camera; // in radii
    Vector3 right, down, forward;
    Size size;
} MeshView;

// What the model covers of the plane through its centre, in radii, with y down.
typedef struct {
    float left, top, right, bottom;
} MeshFraming;

// A few thousand of a model's vertices, which look as large as it does from any side.
typedef struct {
    Vector3 *points;
    int count;
    float ground_level;
} MeshOutline;

// Release outline->points with free().
bool mesh_outline_make(MeshOutline *outline, const MeshModel *model, Error *error);

MeshFraming mesh_framing_empty(void);

// Widens the framing to hold the model, and the ground under it, as this camera sees it.
void mesh_framing_add(MeshFraming *framing, const MeshOutline *outline, const CameraOptions *options);

MeshView mesh_view_make(const CameraOptions *options, Eye eye, MeshFraming framing, Size size, double zoom);

// Through a point of the picture, in pixels.
MeshRay mesh_view_ray(const MeshView *view, float x, float y);
Projection mesh_view_project(const MeshView *view, Vector3 point);

// How wide a pixel is at a point of the model.
static inline float mesh_view_pixel_width(const MeshView *view, Vector3 point) {
    return (1 + v3_dot(point, view->forward) / view->camera.focal) / view->camera.pixels_per_unit;
}

// 1 in the picture and 0 at its edge, for what must not be seen to be cut off.
float mesh_view_edge_fade(const MeshView *view, float x, float y);
