// What a preset's name gives: a creature, or a scene.
#pragma once
#include "fx/aquasound/scene/scene.h"

// NULL-terminated; the creatures, then the scenes. The first is the default.
extern const char *const preset_names[];

const char *preset_summary(int index);

// Whether it is an ambience, which is a seamless loop without being asked.
bool preset_loops(int index);

bool preset_load(int index, SoundScene *scene, Error *error);
