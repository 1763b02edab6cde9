// The project that the studio's command line stands for. The files that it names become ones that may be read.
#pragma once
#include "hosts/studio/studio.h"

// Each may be NULL, or empty.
typedef struct {
    TextList files; // a picture or a clip, and any that stages may want
    const char *look, *audio;
    const char *seed;
} StudioOpening;

// Sets the studio's project.
bool studio_open_first_project(Studio *studio, StudioOpening opening, Error *error);
