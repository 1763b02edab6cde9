// The lights. They stand still beside the camera while the model turns: a key, a fill and a rim, in a soft room.
#pragma once
#include "fx/mesh/view.h"

enum { MESH_LAMP_KEY, MESH_LAMP_FILL, MESH_LAMP_RIM, MESH_LAMP_COUNT };

// A soft box.
typedef struct {
    Vector3 toward, across, along; // unit vectors: to its middle, and along its sides
    float half_width, half_height; // as tangents
    Vector3 color;                 // of a white surface that faces it
    float brightness;              // of its mirror image, over that colour
} MeshLamp;

typedef struct {
    MeshLamp lamps[MESH_LAMP_COUNT];
    Vector3 up;
    Vector3 floor_color;
} MeshStudio;

// How much light reaches a point, 0..1.
typedef struct {
    float room, key;
} MeshExposure;

MeshStudio mesh_studio_make(const MeshView *view, Color background);

// What a matt surface gives back. Light wraps further round one that is milky.
Vector3 mesh_studio_diffuse(const MeshStudio *studio, Vector3 normal, Vector3 albedo, float milkiness,
                            MeshExposure exposure);

// The room and its lamps in a direction, blurred as a surface of this roughness shows them.
Vector3 mesh_studio_reflection(const MeshStudio *studio, Vector3 direction, float roughness, MeshExposure exposure);

// Leaves ordinary colours as they are, and rolls highlights off to white.
Vector3 mesh_studio_tone(Vector3 light);
