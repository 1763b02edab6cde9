// Patches as INI text, in the stored format that aquasound-render.1 defines. Any thread may call these.
#pragma once
#include "fx/aquasound/patch.h"

// Cuts up `text`. The error names the line and the key.
bool patch_read(char *text, Patch *patch, Error *error);

// Applies "section.key=value"; a key without a section is the voice's.
bool patch_assign(Patch *patch, const char *assignment, Error *error);

// Appends every key, with numbers that read back exactly.
bool patch_write(const Patch *patch, Buffer *text, Error *error);
