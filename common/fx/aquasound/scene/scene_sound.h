// Plays a scene's calls into a mix.
#pragma once
#include "fx/aquasound/scene/mix.h"
#include "fx/aquasound/scene/scene.h"

// The mix may come out shorter or longer than `seconds`. With a `width` of 0 it gets no side.
bool scene_sound_render(const SoundScene *scene, double seconds, bool is_loop, double width, Mix *mix, Error *error);
