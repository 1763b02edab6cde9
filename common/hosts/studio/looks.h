// Between looks and projects.
#pragma once
#include "hosts/studio/studio.h"

// A look's stages and shared options, as a project has them. `seed` is for the look that is invented. With
// `gives_files`, the files that it names become ones that the studio may read.
json_t *studio_look_open(const char *look, const char *seed, bool gives_files, Error *error);

// The same for a look that goes by a name, or a look file that was dropped.
StudioCall studio_call_open_look;

// The text of a look file that does what the project does.
StudioCall studio_call_write_look;
