#include "fx/attractor/orbit/analysis.h"

#include "base/random.h"
#include "fx/attractor/orbit/orbit_kernel.h"

// The companion orbit is pulled back every STRIDE steps. Sprott accepts an orbit at step 11,000.
enum {
    STRIDE = 4,
    SETTLING_STEPS = 1000,
    ACCEPTED_STEPS = 11000,
    REVIEW_STRIDES = 32,
    FLOW_STEPS = 4 * ANALYSIS_STEPS
};
static const double SEPARATION = 1e-8, AT_REST = 1e-6, RESTART_OFFSET = 1e-6;
static const double LEAST_LYAPUNOV = 0.005 * M_LN2;

// Orbit 0 and its companion, orbit 1, whose growing distance gives the exponent (Benettin's method).
typedef struct {
    Orbits orbits;
    double before[3]; // orbit 0, a step ago
    double growth, log_growth;
} Pair;

static void place(Pair *pair, const double *at, double offset, int dimensions) {
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < ORBIT_GROUP; i++)
            pair->orbits.at[axis][i] = axis < dimensions ? at[axis] + offset + (i == 1 && axis == 0) * SEPARATION : 0;
}

// FATE_CHAOTIC while the orbit goes on.
static Fate stride(Pair *pair, const System *system) {
    double(*at)[ORBITS] = pair->orbits.at, size = 0, motion = 0, distance = 0;
    for (int i = 0; i < STRIDE; i++) {
        for (int axis = 0; i == STRIDE - 1 && axis < 3; axis++)
            pair->before[axis] = at[axis][0];
        DISPATCH(orbit_step)(system, &pair->orbits, &pair->orbits, 2);
    }
    for (int axis = 0; axis < 3; axis++) {
        size += fabs(at[axis][0]);
        motion += fabs(at[axis][0] - pair->before[axis]);
        distance += (at[axis][1] - at[axis][0]) * (at[axis][1] - at[axis][0]);
    }
    if (!(size < ANALYSIS_ESCAPE))
        return FATE_ESCAPES;
    double growth = clamp(sqrt(distance) / SEPARATION, 1e-9, 1e9), shrink = 1 / growth;
    for (int axis = 0; axis < 3; axis++)
        at[axis][1] = at[axis][0] + (at[axis][1] - at[axis][0]) * shrink;
    if (distance == 0)
        at[0][1] += SEPARATION;
    pair->growth *= growth;
    if (pair->growth > 1e100 || pair->growth < 1e-100) {
        pair->log_growth += log(pair->growth);
        pair->growth = 1;
    }
    return motion < AT_REST ? FATE_POINT : FATE_CHAOTIC;
}

static double exponent(const Pair *pair, const Family *family, int64_t steps) {
    return (pair->log_growth + log(pair->growth)) / ((double)steps * (family->time_step > 0 ? family->time_step : 1));
}

// Sampling at a fixed beat would see only some bands of a banded attractor, so samples slip by a step at random.
static void take_sample(OrbitAnalysis *analysis, Pair *pair, const System *system, Random *random) {
    Sample *sample = &analysis->samples[analysis->count++];
    for (int axis = 0; axis < 3; axis++) {
        sample->at[axis] = pair->orbits.at[axis][0];
        sample->step[axis] = (float)(sample->at[axis] - pair->before[axis]);
    }
    if (!system_is_thread(system) && random_bits(random) & 1) {
        DISPATCH(orbit_step)(system, &pair->orbits, &pair->orbits, 2);
        analysis->steps++;
    }
}

static void widen_bounds(OrbitAnalysis *analysis, const Pair *pair) {
    for (int axis = 0; axis < 3; axis++) {
        double at = pair->orbits.at[axis][0];
        analysis->low[axis] = at < analysis->low[axis] ? at : analysis->low[axis];
        analysis->high[axis] = at > analysis->high[axis] ? at : analysis->high[axis];
    }
}

static Fate settle(OrbitAnalysis *analysis, Pair *pair, const System *system, bool hasty) {
    for (int i = 1; i <= SETTLING_STEPS / STRIDE; i++) {
        Fate fate = stride(pair, system);
        analysis->steps += STRIDE;
        if (fate != FATE_CHAOTIC)
            return fate;
        if (hasty && i % (2 * REVIEW_STRIDES) == 0 && exponent(pair, system->family, analysis->steps) < 0)
            return FATE_CYCLE;
    }
    analysis->steps = 0;
    pair->growth = 1;
    pair->log_growth = 0;
    return FATE_CHAOTIC;
}

static Fate follow(OrbitAnalysis *analysis, Pair *pair, const System *system, int64_t steps, bool hasty) {
    const Family *family = system->family;
    bool needs_chaos = !system_is_one_orbit(system);
    Random random = {0};
    for (int64_t i = 1; analysis->steps < steps; i++) {
        Fate fate = stride(pair, system);
        analysis->steps += STRIDE;
        if (fate == FATE_ESCAPES && !hasty && needs_chaos && analysis->steps > ACCEPTED_STEPS - SETTLING_STEPS) {
            place(pair, analysis->samples[random_below(&random, analysis->count / 2)].at,
                  RESTART_OFFSET * random_unit(&random), family->dimensions);
            continue;
        }
        if (fate != FATE_CHAOTIC)
            return fate;
        widen_bounds(analysis, pair);
        if (analysis->count < ANALYSIS_SAMPLES && analysis->count * steps <= analysis->steps * ANALYSIS_SAMPLES)
            take_sample(analysis, pair, system, &random);
        if (hasty && needs_chaos && i % (4 * REVIEW_STRIDES) == 0 &&
            exponent(pair, family, analysis->steps) < LEAST_LYAPUNOV)
            return FATE_CYCLE;
    }
    analysis->lyapunov = exponent(pair, family, analysis->steps);
    return needs_chaos && analysis->lyapunov < LEAST_LYAPUNOV ? FATE_CYCLE : FATE_CHAOTIC;
}

Fate analysis_run(OrbitAnalysis *analysis, const System *system, int64_t steps, bool hasty) {
    Pair pair;
    pair.growth = 1;
    pair.log_growth = 0;
    place(&pair, system->family->start, 0, system->family->dimensions);
    analysis->steps = analysis->count = 0;
    analysis->lyapunov = 0;
    for (int axis = 0; axis < 3; axis++) {
        analysis->low[axis] = INFINITY;
        analysis->high[axis] = -INFINITY;
    }
    analysis->fate = system_is_one_orbit(system) ? FATE_CHAOTIC : settle(analysis, &pair, system, hasty);
    if (analysis->fate == FATE_CHAOTIC)
        analysis->fate = follow(analysis, &pair, system, steps, hasty);
    return analysis->fate;
}

int64_t analysis_length(const System *system, double points) {
    return system_is_one_orbit(system) ? (int64_t)points : system->family->time_step > 0 ? FLOW_STEPS : ANALYSIS_STEPS;
}

double analysis_extent(const OrbitAnalysis *analysis) {
    return fmax(fmax(analysis->high[0] - analysis->low[0], analysis->high[1] - analysis->low[1]),
                analysis->high[2] - analysis->low[2]);
}

double analysis_dimension(const OrbitAnalysis *analysis, int dimensions) {
    double diagonal = 0;
    for (int axis = 0; axis < 3; axis++)
        diagonal += pow(analysis->high[axis] - analysis->low[axis], 2);
    double outer = 0.001 * (1 << dimensions) * diagonal, inner = outer / 100;
    int64_t within_outer = 0, within_inner = 0;
    for (const Sample *a = analysis->samples; a < analysis->samples + analysis->count; a++)
        for (const Sample *b = analysis->samples; b < a; b++) {
            double x = a->at[0] - b->at[0], y = a->at[1] - b->at[1], z = a->at[2] - b->at[2],
                   squared = x * x + y * y + z * z;
            within_outer += squared < outer;
            within_inner += squared < inner;
        }
    return within_inner > 0 ? log10((double)within_outer / (double)within_inner) : 0;
}

const char *analysis_fate_text(Fate fate) {
    static const char *const texts[] = {"the orbit is chaotic", "the orbit escapes to infinity",
                                        "the orbit collapses to a point",
                                        "the orbit collapses to a cycle or a plain loop"};
    return texts[fate];
}
