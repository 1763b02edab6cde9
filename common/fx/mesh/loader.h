// Loads a model file and its textures. assimp runs in a child process, so that a crash or an endless loop in it is
// one file's error.
#pragma once
#include "effect/host.h"
#include "fx/mesh/model.h"

typedef struct {
    const char *path;   // "-" is standard input
    const char *label;  // for messages
    const Buffer *held; // the file's bytes, if they have been read already
    MeshUp up;
    bool wants_textures;
} MeshLoadRequest;

// Fills an empty model and fits it. The error names the file. Call mesh_model_free whatever the result.
bool mesh_load(const EffectHost *host, MeshLoadRequest request, MeshModel *model, Error *error);
