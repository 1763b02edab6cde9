// Reads the extra inputs that effects ask for.
#pragma once
#include "base/option.h"

// Pictures and sounds are read by their own drivers, so that each tool links only its own libraries.
typedef bool MediaReader(const void *context, const InputRequest *request, const char *path, Input *input,
                         Error *error);

typedef struct {
    MediaReader *read_media;
    const void *context;
} InputReader;

// `option` is the one that named it, for messages, or NULL. Call input_free whatever the result.
bool inputs_read(const InputReader *reader, const InputRequest *request, const Option *option, Input *input,
                 Error *error);
