// An underwater echo: returns from the surface and the bottom, each one duller and more smeared than the last.
#pragma once
#include "fx/aquasound/master.h"

// How much silence the sound needs at its end for the echo to die away. `amount` is from 0, none, to 1.
double water_tail_seconds(double amount);

bool water_add(Stretch stretch, double amount, Error *error);
