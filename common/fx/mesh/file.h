// A model's file, and the files beside it that it names.
#pragma once
#include "effect/host.h"
#include "fx/mesh/probe.h"

typedef struct {
    const EffectHost *host; // reads the files that it names
    const char *path;
    const Buffer *bytes;
    MeshFormat format;
    Buffer *companions; // if not NULL, gets the name of each that is asked for, with its zero byte
} MeshFile;

// Reads a file that the model names, from its own folder or below. Call asset_free whatever the result.
bool mesh_read_companion(const MeshFile *file, const char *name, AssetKind kind, Asset *input, Error *error);
