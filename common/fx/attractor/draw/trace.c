#include "fx/attractor/draw/trace.h"

#include "base/pool.h"

enum { PIECE_STEPS = 1 << 15, LEAST_PIECES = 4 };
static const double WORKERS_BUDGET_BYTES = 1e9;

// More orbits would blur a thread into a smooth sheet. More points go into shorter steps along the surveyed one.
static void follow_thread(Trace *trace, double points) {
    double stretch = round((double)trace->analysis->steps / trace->analysis->count);
    trace->pieces = trace->analysis->count / ORBITS;
    trace->steps = (int64_t)fmax(ceil(points / trace->analysis->count), stretch);
    double slowing = stretch / (double)trace->steps;
    trace->slowed = *trace->system.family;
    trace->slowed.time_step *= slowing;
    trace->system.family = &trace->slowed;
    if (trace->lens.color_by == COLOR_BY_SPEED) {
        trace->lens.color_low *= (float)slowing;
        trace->lens.color_scale /= (float)slowing;
    }
}

void trace_plan(Trace *trace, const System *system, const OrbitAnalysis *analysis, const Lens *lens, double points,
                TraceProgress *progress) {
    *trace = (Trace){*system, analysis, *lens, progress};
    trace->pieces = system_is_one_orbit(system) ? 1 : (int)fmax(ceil(points / ORBITS / PIECE_STEPS), LEAST_PIECES);
    trace->steps = (int64_t)ceil(points / ORBITS / trace->pieces);
    if (system_is_thread(system))
        follow_thread(trace, points);
}

int trace_workers(const Trace *trace, double bytes_each) {
    return (int)clamp(WORKERS_BUDGET_BYTES / bytes_each, 1, min_int(pool_threads(), trace->pieces));
}

bool trace_take_piece(Trace *trace, OrbitSet *orbit_set) {
    int piece = trace->taken++;
    if (piece >= trace->pieces)
        return false;
    if (trace->progress)
        trace->progress(piece, trace->pieces, "batches of points");
    if (system_is_thread(&trace->system))
        orbit_set_start_on_samples(orbit_set, &trace->system, trace->analysis, piece * ORBITS);
    else
        orbit_set_start(orbit_set, &trace->system, trace->analysis, (uint64_t)piece);
    return true;
}
