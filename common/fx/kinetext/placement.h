// Moving, turning and scaling in the plane, where y points down.
#pragma once
#include "base/maths.h"

typedef struct {
    double x, y;
} PlanePoint;

typedef struct {
    double left, top, right, bottom;
} PlaneBox;

// Where a thing's origin is, how large its unit is, and how far it is turned clockwise, in radians.
typedef struct {
    PlanePoint at;
    double scale, angle;
} PlanePlacement;

static inline PlanePoint placement_apply(PlanePlacement placement, PlanePoint point) {
    double c = placement.scale * cos(placement.angle), s = placement.scale * sin(placement.angle);
    return (PlanePoint){placement.at.x + c * point.x - s * point.y, placement.at.y + s * point.x + c * point.y};
}

// First `inner`, and then `outer`.
static inline PlanePlacement placement_compose(PlanePlacement outer, PlanePlacement inner) {
    return (PlanePlacement){placement_apply(outer, inner.at), outer.scale * inner.scale, outer.angle + inner.angle};
}

static inline PlanePlacement placement_invert(PlanePlacement placement) {
    PlanePlacement inverse = {.scale = 1 / placement.scale, .angle = -placement.angle};
    inverse.at = placement_apply(inverse, (PlanePoint){-placement.at.x, -placement.at.y});
    return inverse;
}

// A box about the origin.
static inline PlaneBox plane_box_of_size(double width, double height) {
    return (PlaneBox){-width / 2, -height / 2, width / 2, height / 2};
}

// Corners 0 to 3.
static inline PlanePoint plane_box_corner(PlaneBox box, int corner) {
    return (PlanePoint){corner % 2 ? box.right : box.left, corner / 2 ? box.bottom : box.top};
}

#define PLANE_BOX_EMPTY ((PlaneBox){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline PlaneBox plane_box_join(PlaneBox a, PlaneBox b) {
    return (PlaneBox){fmin(a.left, b.left), fmin(a.top, b.top), fmax(a.right, b.right), fmax(a.bottom, b.bottom)};
}

// The upright box round a placed one.
static inline PlaneBox placement_bounds(PlanePlacement placement, PlaneBox box) {
    PlaneBox bounds = PLANE_BOX_EMPTY;
    for (int corner = 0; corner < 4; corner++) {
        PlanePoint point = placement_apply(placement, plane_box_corner(box, corner));
        bounds = plane_box_join(bounds, (PlaneBox){point.x, point.y, point.x, point.y});
    }
    return bounds;
}
