// A guess at how good a picture an attractor makes, from a thumbnail of its density.
#pragma once
#include "fx/attractor/orbit/analysis.h"

enum { SCORE_POINTS = 1 << 17 };

typedef struct {
    double score;  // from 0, for dots, thin lines and shapeless clouds, to about 1
    double spread; // the share of its bounds that the attractor covers, with faint parts counting for less
} PictureScore;

// The survey found the system chaotic.
PictureScore score_of(const System *system, const OrbitAnalysis *analysis);
