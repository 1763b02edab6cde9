// A model file's faces and materials, by way of assimp, which may crash on a damaged file; see loader.h.
#pragma once
#include "effect/host.h"
#include "fx/mesh/model.h"
#include "fx/mesh/probe.h"

typedef struct {
    const EffectHost *host; // reads the files that it names
    const char *path;
    const Buffer *bytes;
    MeshFormat format;
    Buffer *companions; // if not NULL, gets the name of each that is asked for, with its zero byte
} MeshFile;

// Fills an empty model, in the file's own axes and units, with its images named but not decoded.
// `missing` gets the reason why the first file that it names could not be read, if one could not.
bool mesh_import(const MeshFile *file, MeshModel *model, Buffer *missing, Error *error);

// Reads a file that the model names, from its own folder or below. Call asset_free whatever the result.
bool mesh_read_companion(const MeshFile *file, const char *name, AssetKind kind, Asset *input, Error *error);
