// A model as a list of separate triangles. x runs right, y up and z toward the front.
#pragma once
#include "base/buffer.h"
#include "fx/mesh/texture.h"

enum { MESH_MAX_TRIANGLES = 10000000, MESH_MAX_FILE_BYTES = 2000000000 };

typedef enum {
    MESH_UP_AUTO,
    MESH_UP_X,
    MESH_UP_Y,
    MESH_UP_Z,
    MESH_UP_MINUS_X,
    MESH_UP_MINUS_Y,
    MESH_UP_MINUS_Z
} MeshUp;

typedef struct {
    Vector3 position;
    Vector3 normal; // zero if it is still to be worked out
    float u, v;
    Color color;
} MeshCorner;

// Points and lines use their first one or two corners, until mesh_shapes_thicken turns them into triangles.
typedef struct {
    int material;
    uint8_t corner_count;
    uint8_t hidden_edges; // bit i: a wireframe leaves out the edge from corner i to the next
} MeshFace;

typedef enum { MESH_MAP_COLOR, MESH_MAP_METAL_ROUGH, MESH_MAP_NORMAL, MESH_MAP_EMISSION, MESH_MAP_COUNT } MeshMapKind;
typedef enum { MESH_ALPHA_OPAQUE, MESH_ALPHA_MASK, MESH_ALPHA_BLEND } MeshAlphaMode;

// glTF's metallic-roughness model. Colours are linear.
typedef struct {
    Vector3 color, emission;
    float alpha, alpha_cutoff;
    float metallic, roughness;
    float milkiness; // how far light spreads under the surface, 0..1
    float normal_scale;
    MeshAlphaMode alpha_mode;
    bool is_glass, is_unlit;
    bool is_unpainted; // the file gives it no colour
    MeshMap maps[MESH_MAP_COUNT];
} MeshMaterial;

typedef struct {
    Buffer name;  // a path relative to the model, or a label if there are bytes
    Buffer bytes; // of an embedded picture
    MeshTexture texture;
} MeshImage;

// A zeroed model is empty. It owns all that it points to.
typedef struct {
    MeshCorner *corners; // three for each face
    MeshFace *faces;
    MeshMaterial *materials;
    MeshImage *images;
    int face_count, material_count, image_count;
    Vector3 low, high; // the bounding box; see mesh_model_fit
} MeshModel;

// White satin plastic.
MeshMaterial mesh_material_plain(void);

// Gives an empty model room for this many faces, and none yet. Refuses more than MESH_MAX_TRIANGLES.
bool mesh_model_reserve(MeshModel *model, double faces, Error *error);
bool mesh_model_check_count(double triangles, Error *error);
void mesh_model_free(MeshModel *model);

// Runs `band` over runs of faces [from, to), in parallel.
void mesh_each_face(const MeshModel *model, void (*band)(void *context, int from, int to), void *context);

// Turns the axis `up` to y, centres the bounding box on the origin, and scales the model to a radius of 1.
// Refuses coordinates that are not finite.
bool mesh_model_fit(MeshModel *model, MeshUp up, Error *error);

// How opaque a face is at barycentric coordinates. Under a mask it is 0 or 1.
float mesh_model_alpha(const MeshModel *model, int face, float u, float v);

static inline MeshCorner *mesh_face_corners(const MeshModel *model, int face) {
    return model->corners + 3 * (size_t)face;
}

// Along the face's normal, and twice its area long.
static inline Vector3 mesh_face_cross(const MeshCorner *corners) {
    return v3_cross(v3_sub(corners[1].position, corners[0].position), v3_sub(corners[2].position, corners[0].position));
}

static inline MeshTexturePoint mesh_face_texture_point(const MeshCorner *corners, float u, float v) {
    float w = 1 - u - v;
    return (MeshTexturePoint){w * corners[0].u + u * corners[1].u + v * corners[2].u,
                              w * corners[0].v + u * corners[1].v + v * corners[2].v};
}
