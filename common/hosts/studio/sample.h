// The picture that the studio makes for itself when it is given none.
#pragma once
#include "base/error.h"

#define STUDIO_SAMPLE_NAME "bendkit-sample.png"

// The user has no copy, so a command that reads it begins with this.
#define STUDIO_SAMPLE_COMMAND "bendkit-studio --sample " STUDIO_SAMPLE_NAME

bool studio_sample_write(const char *path, Error *error);
