#include "fx/attractor/swarm.h"

enum { WARM_UP_STEPS = 128, CHECK_STEPS = 64 };

// Of the attractor's extent. Without an offset, orbits from points of one orbit would retrace it.
static const double START_OFFSET = 2e-5;

static void start_orbit(Swarm *swarm, Orbits *orbits, int orbit) {
    const Sample *sample = &swarm->survey->samples[random_below(&swarm->random, swarm->survey->count)];
    double offset = START_OFFSET * survey_extent(swarm->survey);
    for (int axis = 0; axis < swarm->system->family->dimensions; axis++)
        orbits->at[axis][orbit] = sample->at[axis] + random_range(&swarm->random, -offset, offset);
}

void swarm_start(Swarm *swarm, const System *system, const Survey *survey, uint64_t key) {
    *swarm = (Swarm){.system = system, .survey = survey, .random = random_stream(0, key)};
    for (int axis = 0; axis < 3; axis++)
        swarm->lone.at[axis][0] = system->family->start[axis];
    if (system_is_one_orbit(system))
        return;
    for (int orbit = 0; orbit < ORBITS; orbit++)
        start_orbit(swarm, &swarm->turns[0], orbit);
    for (int i = 0; i < WARM_UP_STEPS; i++)
        swarm_step(swarm);
}

void swarm_start_on_samples(Swarm *swarm, const System *system, const Survey *survey, int first) {
    *swarm = (Swarm){.system = system, .survey = survey};
    for (int axis = 0; axis < 3; axis++)
        for (int orbit = 0; orbit < ORBITS; orbit++)
            swarm->turns[0].at[axis][orbit] = survey->samples[first + orbit].at[axis];
}

static void step_lone_orbit(Swarm *swarm, Orbits *before, Orbits *now) {
    for (int i = 0; i < ORBITS; i++) {
        before->at[0][i] = swarm->lone.at[0][0];
        before->at[1][i] = swarm->lone.at[1][0];
        DISPATCH(orbit_step)(swarm->system, &swarm->lone, &swarm->lone, 1);
        now->at[0][i] = swarm->lone.at[0][0];
        now->at[1][i] = swarm->lone.at[1][0];
    }
}

void swarm_step(Swarm *swarm) {
    Orbits *before = &swarm->turns[swarm->steps & 1], *now = &swarm->turns[++swarm->steps & 1];
    if (system_is_one_orbit(swarm->system)) {
        step_lone_orbit(swarm, before, now);
        return;
    }
    for (int i = 0; swarm->steps % CHECK_STEPS == 0 && i < ORBITS; i++)
        if (!(fabs(before->at[0][i]) + fabs(before->at[1][i]) + fabs(before->at[2][i]) < SURVEY_ESCAPE))
            start_orbit(swarm, before, i);
    DISPATCH(orbit_step)(swarm->system, before, now, ORBITS);
}
