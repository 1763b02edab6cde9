// A picture with its mipmaps, and filtered look-ups in it.
#pragma once
#include "fx/mesh/vector.h"

enum { MESH_TEXTURE_LEVELS = 17 };

typedef enum { MESH_WRAP_REPEAT, MESH_WRAP_CLAMP, MESH_WRAP_MIRROR } MeshWrap;

// A zeroed texture is empty.
typedef struct {
    Frame levels[MESH_TEXTURE_LEVELS];
    int level_count;
} MeshTexture;

// How a material uses a texture.
typedef struct {
    int image; // counted from 1 in MeshModel.images; 0 for none
    MeshWrap wrap_u, wrap_v;
    bool is_nearest; // texels are enlarged into squares
} MeshMap;

typedef struct {
    float u, v;  // v runs up the picture
    float width; // of the area to average, as a share of the texture's side
} MeshTexturePoint;

typedef struct {
    Vector3 color;
    float alpha;
} MeshTexel;

// Takes the picture's pixels. Call mesh_texture_free whatever the result.
bool mesh_texture_make(MeshTexture *texture, Frame *picture, Error *error);
void mesh_texture_free(MeshTexture *texture);

// `is_srgb` is false for a texture that holds data, such as normals.
MeshTexel mesh_texture_sample(const MeshTexture *texture, MeshMap map, MeshTexturePoint point, bool is_srgb);
