// Scenes as INI text, in the stored format that aquasound-render.1 defines. Any thread may call these.
#pragma once
#include "fx/aquasound/scene/scene.h"

// Reads the patch file that a layer names.
typedef struct {
    bool (*load)(const void *context, const char *name, Patch *patch, Error *error);
    const void *context;
} PatchLoader;

// Reads a scene or a lone patch, as the first section shows. Cuts up `text`. The error names the line and the key.
bool scene_read(char *text, PatchLoader loader, SoundScene *scene, Error *error);

// Applies "scene.key=value" or "layer.name.key=value". A patch's key alone goes to every layer that is alive.
bool scene_assign(SoundScene *scene, const char *assignment, Error *error);

// Fails if the assignment suits no scene and no patch.
bool scene_check_assignment(const char *assignment, Error *error);

// Appends the scene with its patches inside it, or the lone patch.
bool scene_write(const SoundScene *scene, Buffer *text, Error *error);
