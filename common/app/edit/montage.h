// An edit as one clip. A shot's file is open only while it shows.
#pragma once
#include "app/edit/shot_clip.h"

// `timing` has the output's frames, with no pictures, and the song. `render` outlives the clip.
Clip *montage_clip(Clip *timing, const EditRender *render, Error *error);
