// An underwater echo: returns from the surface and the bottom, each one duller and more smeared than the last.
#pragma once
#include "fx/aquasound/synth/master.h"

// How much silence the sound needs at its end for the echo to die away. `amount` is from 0, none, to 1.
double water_tail_seconds(double amount);

bool water_add(Stretch stretch, double amount, Error *error);

// Distances run from 0 to 1. From afar there is more water, less of the direct sound, and less treble.
double water_at_distance(double amount, double distance);
double water_direct_share(double distance);
void water_dull(Stretch stretch, double distance);
bool water_add_from_afar(Stretch stretch, double amount, double distance, Error *error);

// Scrambles the phases over some tens of milliseconds, and keeps the spectrum.
bool water_smear(Stretch stretch, Error *error);
