// The systems that a run is about: codes that were given, a named map, or what the seeds find.
#pragma once
#include "effect/host.h"
#include "fx/attractor/params.h"

// Zeroed, it is empty.
typedef struct {
    const Family *searched; // if there are no systems to start from
    System *systems;
    int count;
    const char **codes; // as they were given; none if the options made the one system
    int code_count;
    Asset list; // standard input
    System morphs[MAX_MORPHS];
} Subjects;

bool subjects_choose(Subjects *subjects, const AttractorParams *params, const EffectHost *host, Error *error);
void subjects_free(Subjects *subjects);

// Whether each place of a search or a sheet takes a seed of its own, so that any number of them can be filled.
bool subjects_are_endless(const Subjects *subjects, const AttractorParams *params);

// How many of `places` can be filled.
int subjects_available(const Subjects *subjects, const AttractorParams *params, int places);

// Where there are more places than systems, they take the following seeds.
uint64_t subjects_seed(const Subjects *subjects, uint64_t seed, int item);

bool subjects_find(const Subjects *subjects, const AttractorParams *params, uint64_t seed, int item, System *system,
                   Error *error);

// Moves a system that is not chaotic to one nearby, and says so.
bool subjects_stabilize(System *system, uint64_t seed, Error *error);

// Puts the system's code before the error's text. Always false.
bool subjects_blame(const System *system, Error *error);
