// Reads the assets that effects ask for.
#pragma once
#include "param/option.h"

// Pictures and sounds are read by their own drivers, so that each tool links only its own libraries.
typedef bool MediaReader(const void *context, const AssetRequest *request, const char *path, Asset *input,
                         Error *error);

typedef struct {
    MediaReader *read_media;
    const void *context;
} AssetReader;

// `option` is the one that named it, for messages, or NULL. Call asset_free whatever the result.
bool asset_read(const AssetReader *reader, const AssetRequest *request, const Option *option, Asset *input,
                Error *error);
