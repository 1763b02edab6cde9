// Plays a scene's calls into a mix.
#pragma once
#include "fx/aquasound/mix.h"
#include "fx/aquasound/seascape.h"

// The mix may come out shorter or longer than `seconds`. With a `width` of 0 it gets no side.
bool chorus_play(const Seascape *scene, double seconds, bool is_loop, double width, Mix *mix, Error *error);
