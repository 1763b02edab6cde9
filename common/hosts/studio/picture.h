// The calls that give the page its pictures.
#pragma once
#include "hosts/studio/studio.h"

// One frame of a preview: a line of JSON that tells of it, and then a JPEG or a PNG. See Picture in types.js.
StudioCall studio_call_picture;

// How large one stage's drawing is on a clear picture of a given size, so that the page can put handles round it.
StudioCall studio_call_extent;
