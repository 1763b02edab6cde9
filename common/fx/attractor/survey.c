#include "fx/attractor/survey.h"

#include "base/random.h"
#include "fx/attractor/orbit_kernel.h"

// The companion orbit is pulled back every STRIDE steps. Sprott accepts an orbit at step 11,000.
enum { STRIDE = 4, SETTLING_STEPS = 1000, ACCEPTED_STEPS = 11000, REVIEW_STRIDES = 32, FLOW_STEPS = 4 * SURVEY_STEPS };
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
    if (!(size < SURVEY_ESCAPE))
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
static void take_sample(Survey *survey, Pair *pair, const System *system, Random *random) {
    Sample *sample = &survey->samples[survey->count++];
    for (int axis = 0; axis < 3; axis++) {
        sample->at[axis] = pair->orbits.at[axis][0];
        sample->step[axis] = (float)(sample->at[axis] - pair->before[axis]);
    }
    if (!system_is_thread(system) && random_bits(random) & 1) {
        DISPATCH(orbit_step)(system, &pair->orbits, &pair->orbits, 2);
        survey->steps++;
    }
}

static void widen_bounds(Survey *survey, const Pair *pair) {
    for (int axis = 0; axis < 3; axis++) {
        double at = pair->orbits.at[axis][0];
        survey->low[axis] = at < survey->low[axis] ? at : survey->low[axis];
        survey->high[axis] = at > survey->high[axis] ? at : survey->high[axis];
    }
}

static Fate settle(Survey *survey, Pair *pair, const System *system, bool hasty) {
    for (int i = 1; i <= SETTLING_STEPS / STRIDE; i++) {
        Fate fate = stride(pair, system);
        survey->steps += STRIDE;
        if (fate != FATE_CHAOTIC)
            return fate;
        if (hasty && i % (2 * REVIEW_STRIDES) == 0 && exponent(pair, system->family, survey->steps) < 0)
            return FATE_CYCLE;
    }
    survey->steps = 0;
    pair->growth = 1;
    pair->log_growth = 0;
    return FATE_CHAOTIC;
}

static Fate follow(Survey *survey, Pair *pair, const System *system, int64_t steps, bool hasty) {
    const Family *family = system->family;
    bool needs_chaos = !system_is_one_orbit(system);
    Random random = {0};
    for (int64_t i = 1; survey->steps < steps; i++) {
        Fate fate = stride(pair, system);
        survey->steps += STRIDE;
        if (fate == FATE_ESCAPES && !hasty && needs_chaos && survey->steps > ACCEPTED_STEPS - SETTLING_STEPS) {
            place(pair, survey->samples[random_below(&random, survey->count / 2)].at,
                  RESTART_OFFSET * random_unit(&random), family->dimensions);
            continue;
        }
        if (fate != FATE_CHAOTIC)
            return fate;
        widen_bounds(survey, pair);
        if (survey->count < SURVEY_SAMPLES && survey->count * steps <= survey->steps * SURVEY_SAMPLES)
            take_sample(survey, pair, system, &random);
        if (hasty && needs_chaos && i % (4 * REVIEW_STRIDES) == 0 &&
            exponent(pair, family, survey->steps) < LEAST_LYAPUNOV)
            return FATE_CYCLE;
    }
    survey->lyapunov = exponent(pair, family, survey->steps);
    return needs_chaos && survey->lyapunov < LEAST_LYAPUNOV ? FATE_CYCLE : FATE_CHAOTIC;
}

Fate survey_run(Survey *survey, const System *system, int64_t steps, bool hasty) {
    Pair pair;
    pair.growth = 1;
    pair.log_growth = 0;
    place(&pair, system->family->start, 0, system->family->dimensions);
    survey->steps = survey->count = 0;
    survey->lyapunov = 0;
    for (int axis = 0; axis < 3; axis++) {
        survey->low[axis] = INFINITY;
        survey->high[axis] = -INFINITY;
    }
    survey->fate = system_is_one_orbit(system) ? FATE_CHAOTIC : settle(survey, &pair, system, hasty);
    if (survey->fate == FATE_CHAOTIC)
        survey->fate = follow(survey, &pair, system, steps, hasty);
    return survey->fate;
}

int64_t survey_length(const System *system, double points) {
    return system_is_one_orbit(system) ? (int64_t)points : system->family->time_step > 0 ? FLOW_STEPS : SURVEY_STEPS;
}

double survey_extent(const Survey *survey) {
    return fmax(fmax(survey->high[0] - survey->low[0], survey->high[1] - survey->low[1]),
                survey->high[2] - survey->low[2]);
}

double survey_dimension(const Survey *survey, int dimensions) {
    double diagonal = 0;
    for (int axis = 0; axis < 3; axis++)
        diagonal += pow(survey->high[axis] - survey->low[axis], 2);
    double outer = 0.001 * (1 << dimensions) * diagonal, inner = outer / 100;
    int64_t within_outer = 0, within_inner = 0;
    for (const Sample *a = survey->samples; a < survey->samples + survey->count; a++)
        for (const Sample *b = survey->samples; b < a; b++) {
            double x = a->at[0] - b->at[0], y = a->at[1] - b->at[1], z = a->at[2] - b->at[2],
                   squared = x * x + y * y + z * z;
            within_outer += squared < outer;
            within_inner += squared < inner;
        }
    return within_inner > 0 ? log10((double)within_outer / (double)within_inner) : 0;
}

const char *survey_fate_text(Fate fate) {
    static const char *const texts[] = {"the orbit is chaotic", "the orbit escapes to infinity",
                                        "the orbit collapses to a point",
                                        "the orbit collapses to a cycle or a plain loop"};
    return texts[fate];
}
