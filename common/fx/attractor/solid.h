// Lights a relief: a warm lamp that casts shadows, a cool sky that hollows hide from, and a gloss.
#pragma once
#include "fx/attractor/develop.h"
#include "fx/attractor/relief.h"

bool solid_develop(const Relief *relief, const Finish *finish, const Ramp *ramp, Print print, Error *error);
