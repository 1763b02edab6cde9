#include "fx/attractor/orbit/orbit_set.h"

enum { WARM_UP_STEPS = 128, CHECK_STEPS = 64 };

// Of the attractor's extent. Without an offset, orbits from points of one orbit would retrace it.
static const double START_OFFSET = 2e-5;

static void start_orbit(OrbitSet *orbit_set, Orbits *orbits, int orbit) {
    const Sample *sample = &orbit_set->analysis->samples[random_below(&orbit_set->random, orbit_set->analysis->count)];
    double offset = START_OFFSET * analysis_extent(orbit_set->analysis);
    for (int axis = 0; axis < orbit_set->system->family->dimensions; axis++)
        orbits->at[axis][orbit] = sample->at[axis] + random_range(&orbit_set->random, -offset, offset);
}

void orbit_set_start(OrbitSet *orbit_set, const System *system, const OrbitAnalysis *analysis, uint64_t key) {
    *orbit_set = (OrbitSet){.system = system, .analysis = analysis, .random = random_stream(0, key)};
    for (int axis = 0; axis < 3; axis++)
        orbit_set->lone.at[axis][0] = system->family->start[axis];
    if (system_is_one_orbit(system))
        return;
    for (int orbit = 0; orbit < ORBITS; orbit++)
        start_orbit(orbit_set, &orbit_set->turns[0], orbit);
    for (int i = 0; i < WARM_UP_STEPS; i++)
        orbit_set_step(orbit_set);
}

void orbit_set_start_on_samples(OrbitSet *orbit_set, const System *system, const OrbitAnalysis *analysis, int first) {
    *orbit_set = (OrbitSet){.system = system, .analysis = analysis};
    for (int axis = 0; axis < 3; axis++)
        for (int orbit = 0; orbit < ORBITS; orbit++)
            orbit_set->turns[0].at[axis][orbit] = analysis->samples[first + orbit].at[axis];
}

static void step_lone_orbit(OrbitSet *orbit_set, Orbits *before, Orbits *now) {
    for (int i = 0; i < ORBITS; i++) {
        before->at[0][i] = orbit_set->lone.at[0][0];
        before->at[1][i] = orbit_set->lone.at[1][0];
        DISPATCH(orbit_step)(orbit_set->system, &orbit_set->lone, &orbit_set->lone, 1);
        now->at[0][i] = orbit_set->lone.at[0][0];
        now->at[1][i] = orbit_set->lone.at[1][0];
    }
}

void orbit_set_step(OrbitSet *orbit_set) {
    Orbits *before = &orbit_set->turns[orbit_set->steps & 1], *now = &orbit_set->turns[++orbit_set->steps & 1];
    if (system_is_one_orbit(orbit_set->system)) {
        step_lone_orbit(orbit_set, before, now);
        return;
    }
    for (int i = 0; orbit_set->steps % CHECK_STEPS == 0 && i < ORBITS; i++)
        if (!(fabs(before->at[0][i]) + fabs(before->at[1][i]) + fabs(before->at[2][i]) < ANALYSIS_ESCAPE))
            start_orbit(orbit_set, before, i);
    DISPATCH(orbit_step)(orbit_set->system, before, now, ORBITS);
}
