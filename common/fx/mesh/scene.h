// What is made once for all of a model's frames, and what one picture of it is drawn from.
#pragma once
#include "effect/effect.h"
#include "fx/mesh/ground.h"
#include "fx/mesh/loader.h"
#include "fx/mesh/params.h"
#include "fx/mesh/studio.h"

// A zeroed scene is empty.
typedef struct {
    MeshModel model;
    MeshTracer tracer;
    MeshGround ground;
    MeshFraming framing;
} MeshScene;

typedef struct {
    const MeshScene *scene;
    const MeshParams *params;
    MeshView view;
    MeshStudio studio;
    bool has_color;
} MeshStage;

// Loads a file, or the built-in scene if the request has no path. Call mesh_scene_close whatever the result.
bool mesh_scene_open(MeshScene *scene, MeshLoadRequest request, const FrameJob *job, Error *error);
void mesh_scene_close(MeshScene *scene);

MeshStage mesh_stage_make(const FrameJob *job, Eye eye, Size size);

// The opacity of the ground's shadow at a point of the picture, whose ray this is.
float mesh_stage_shadow(const MeshStage *stage, MeshRay ray, float x, float y);

// Lays a colour with straight alpha over the background.
Color mesh_stage_over_background(const MeshStage *stage, Color color);
