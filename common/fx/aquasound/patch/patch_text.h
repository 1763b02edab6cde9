// Patches as INI text, in the stored format that aquasound-render.1 defines. Any thread may call these.
#pragma once
#include "fx/aquasound/patch/patch.h"

// Cuts up `text`. The error names the line and the key.
bool patch_read(char *text, Patch *patch, Error *error);

// Applies "section.key=value"; a key without a section is the voice's.
bool patch_assign(Patch *patch, const char *assignment, Error *error);

// Appends every key, with numbers that read back exactly.
bool patch_write(const Patch *patch, Buffer *text, Error *error);

// Appends "section.key = value" for each key that is off its default, and one line at least for each formant.
bool patch_write_changes(const Patch *patch, Buffer *text, Error *error);

// The index of the key with this name, or -1.
int patch_find_key(const PatchKey *keys, int count, const char *name);
// One value, and one line of "key = value", for any table of keys.
bool patch_read_value(const char *text, const PatchKey *key, Contour *contour, Error *error);
bool patch_write_value(const PatchKey *key, const Contour *contour, Buffer *text, Error *error);

// `text` is the value of a version key, or NULL.
bool patch_check_version(const char *text, int newest, Error *error);
