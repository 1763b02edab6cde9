// A guess at how good a picture an attractor makes, from a thumbnail of its density.
#pragma once
#include "fx/attractor/survey.h"

enum { APPEAL_POINTS = 1 << 17 };

// From 0, for dots, thin lines and shapeless clouds, to about 1. The survey found the system chaotic.
double appeal_of(const System *system, const Survey *survey);
