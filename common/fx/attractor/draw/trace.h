// The work of drawing an attractor's points, cut into pieces that threads take in turn. The pieces depend on the
// number of points alone.
#pragma once
#include "fx/attractor/draw/view.h"
#include "fx/attractor/orbit/orbit_set.h"

#include <stdatomic.h>

// Told now and then how many of the pieces are done.
typedef void TraceProgress(double done, double total, const char *unit);

typedef struct {
    System system;
    const OrbitAnalysis *analysis;
    Lens lens;
    TraceProgress *progress;
    int pieces;
    int64_t steps; // of a swarm in each
    Family slowed; // of a thread
    atomic_int taken;
} Trace;

// For at least `points` points. `progress` may be NULL.
void trace_plan(Trace *trace, const System *system, const OrbitAnalysis *analysis, const Lens *lens, double points,
                TraceProgress *progress);

// How many threads are to draw, if each needs this much memory of its own.
int trace_workers(const Trace *trace, double bytes_each);

// Starts the swarm of the next piece; false if there is none.
bool trace_take_piece(Trace *trace, OrbitSet *orbit_set);
