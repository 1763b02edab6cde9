// What one orbit of a system shows: its fate, its largest Lyapunov exponent, its bounds, and points that lie on it.
#pragma once
#include "fx/attractor/orbit/system.h"

#include <stdint.h>

enum { ANALYSIS_SAMPLES = 8192, ANALYSIS_STEPS = 65536 };
#define ANALYSIS_ESCAPE 1e6 // the sum of the variables' sizes past which an orbit has escaped

typedef enum { FATE_CHAOTIC, FATE_ESCAPES, FATE_POINT, FATE_CYCLE } Fate;

typedef struct {
    double at[3];
    float step[3]; // from the point before
} Sample;

typedef struct {
    Fate fate;       // FATE_CHAOTIC for any bounded orbit of a map that preserves area
    int64_t steps;   // that were taken
    double lyapunov; // in nats for a step of a map or a unit of a flow's time
    double low[3], high[3];
    int count;
    Sample samples[ANALYSIS_SAMPLES]; // spread over the orbit
} OrbitAnalysis;

// Follows the orbit for `steps` after it has settled; for a map that preserves area, from its start. A `hasty` survey
// gives up as soon as the orbit looks regular or escapes, as a search should; otherwise late escapes start again.
Fate analysis_run(OrbitAnalysis *analysis, const System *system, int64_t steps, bool hasty);

// How many steps a survey needs to cover the attractor, or the one orbit that `points` would draw.
int64_t analysis_length(const System *system, double points);

// The longest side of the bounds.
double analysis_extent(const OrbitAnalysis *analysis);

// Sprott's correlation dimension F, from the pairs of samples within two radii.
double analysis_dimension(const OrbitAnalysis *analysis, int dimensions);

// Such as "the orbit escapes to infinity".
const char *analysis_fate_text(Fate fate);
