// The calls that give the page its pictures.
#pragma once
#include "hosts/studio/studio.h"

// The most pixels of a quick picture.
enum { STUDIO_QUICK_AREA = 1280 * 720 };

// Makes the first quick picture, so that it is ready when the browser has started. It is a thread's function,
// whose context is the Studio.
void *studio_warm_up(void *context);

// One frame of a preview: a line of JSON that tells of it, and then a JPEG or a PNG. See Picture in types.js.
StudioCall studio_call_picture;

// How large one stage's drawing is on a clear picture of a given size, so that the page can put handles round it.
StudioCall studio_call_extent;
