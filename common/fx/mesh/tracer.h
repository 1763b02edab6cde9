// Rays against a model's triangles, by Embree 3 or 4. Any number of threads may trace at once.
#pragma once
#include "fx/mesh/model.h"

// A zeroed tracer is closed.
typedef struct {
    struct RTCDeviceTy *device;
    struct RTCSceneTy *scene;
} MeshTracer;

typedef struct {
    Vector3 origin;
    Vector3 direction; // of unit length
} MeshRay;

typedef struct {
    int face;
    float u, v; // barycentric
    float distance;
} MeshHit;

// The model must outlive the tracer. With `heeds_alpha`, rays pass through its materials' holes, and glass and what is
// mostly transparent cast no shadow. Call mesh_tracer_close whatever the result.
bool mesh_tracer_open(MeshTracer *tracer, const MeshModel *model, bool heeds_alpha, Error *error);
void mesh_tracer_close(MeshTracer *tracer);

// The nearest hit.
bool mesh_tracer_hit(const MeshTracer *tracer, MeshRay ray, MeshHit *hit);
bool mesh_tracer_is_blocked(const MeshTracer *tracer, MeshRay ray, float reach);
