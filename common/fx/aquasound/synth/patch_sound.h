// A whole patch as sound: its calls and the gaps between them, the water around them, and the final level.
#pragma once
#include "audio/sound.h"
#include "fx/aquasound/patch/patch.h"

enum { PATCH_SOUND_RATE = 48000 };

// From the start of the first call to the end of the last; the water rings on after that.
double patch_sound_seconds(const Patch *patch);

// Fails if the patch lasts more than PATCH_MAX_SECONDS.
bool patch_sound_check(const Patch *patch, Error *error);

// Appends to a mono sound, at that sound's rate.
bool patch_sound_render(const Patch *patch, Sound *sound, Error *error);
