// mesh-render's options.
#pragma once
#include "effect/camera_options.h"
#include "fx/mesh/model.h"

typedef enum {
    MESH_STYLE_MATERIAL,
    MESH_STYLE_CLAY,
    MESH_STYLE_CHROME,
    MESH_STYLE_GLASS,
    MESH_STYLE_TOON,
    MESH_STYLE_WIREFRAME,
    MESH_STYLE_PSX
} MeshStyle;

static inline bool mesh_style_has_outlines(MeshStyle style) {
    return style == MESH_STYLE_TOON || style == MESH_STYLE_WIREFRAME;
}

typedef struct {
    Size size;
    MeshStyle style;
    Color color; // all zero if it is not given
    Color background;
    CameraOptions camera;
    double zoom;
    MeshUp up;
    double crease; // degrees; NAN if it is not given
    double shadow;
} MeshParams;
