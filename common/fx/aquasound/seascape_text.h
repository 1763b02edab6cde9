// Scenes as INI text, in the stored format that aquasound-render.1 defines. Any thread may call these.
#pragma once
#include "fx/aquasound/seascape.h"

// Reads the patch file that a layer names.
typedef struct {
    bool (*load)(const void *context, const char *name, Patch *patch, Error *error);
    const void *context;
} PatchLoader;

// Reads a scene or a lone patch, as the first section shows. Cuts up `text`. The error names the line and the key.
bool seascape_read(char *text, PatchLoader loader, Seascape *scene, Error *error);

// Applies "scene.key=value" or "layer.name.key=value". A patch's key alone goes to every layer that is alive.
bool seascape_assign(Seascape *scene, const char *assignment, Error *error);

// Fails if the assignment suits no scene and no patch.
bool seascape_check_assignment(const char *assignment, Error *error);

// Appends the scene with its patches inside it, or the lone patch.
bool seascape_write(const Seascape *scene, Buffer *text, Error *error);
