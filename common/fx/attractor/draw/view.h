// Framing: where an attractor's points fall in the picture, and what range their colours are spread over.
#pragma once
#include "effect/camera_options.h"
#include "fx/attractor/orbit/analysis.h"
#include "image/camera.h"

typedef enum { COLOR_BY_DENSITY, COLOR_BY_SPEED, COLOR_BY_ANGLE, COLOR_BY_DEPTH } ColorBy;

enum { SCENE_SIDE = 200 };

// Lengths are in scene units, of which the attractor's longest side has SCENE_SIDE.
typedef struct {
    CameraOptions camera;
    double zoom, stretch; // `stretch` is the most that one axis may be magnified over the other; NAN for the family's
    double margin;        // the percentage of the width, and of the height, that is clear on each side
    ColorBy color_by;
} Viewpoint;

typedef struct {
    double low, high;
} Span;

// What must fit, over all the frames that share a framing. Start with view_begin. Give every frame to view_hold, and
// then every frame to view_fit.
typedef struct {
    Span space[3];     // in the system's variables
    Span x, y, colors; // as the camera sees them
} Framing;

// With p = point - centre, the point lands at shift + rows[0 and 1] . (p, 1) / (1 + rows[2] . (p, 1) / focal).
typedef struct {
    double centre[3];
    float rows[3][4], shift[2], per_focal;
    float cells_per_unit; // down the picture, at depth 0
    bool is_flat;         // depth is 0 everywhere
    Size size;
    ColorBy color_by;
    float color_low, color_scale; // take a colour's measure to 0..1
} Lens;

void view_begin(Framing *framing);
void view_hold(Framing *framing, const OrbitAnalysis *analysis);
void view_fit(Framing *framing, const Family *family, const OrbitAnalysis *analysis, const Viewpoint *viewpoint);

Lens view_lens(const Framing *framing, const Family *family, const Viewpoint *viewpoint, Size size, Eye eye);

// What colours a point that has just moved by x, y, z. An angle is folded, so that the colours have no seam.
static inline float view_color_measure(ColorBy color_by, float x, float y, float z, float depth) {
    float speed = __builtin_sqrtf(x * x + y * y + z * z);
    return color_by == COLOR_BY_SPEED   ? speed
           : color_by == COLOR_BY_ANGLE ? (0.8f * x + 0.6f * y) / (speed + 1e-20f)
                                        : -depth;
}
