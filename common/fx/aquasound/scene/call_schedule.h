// When each of a scene's calls comes, and which patch it plays.
#pragma once
#include "fx/aquasound/scene/scene.h"

enum { SCHEDULE_MAX_CALLS = 100000, SCHEDULE_MAX_HOURS = 10 };

typedef struct {
    int layer;
    double start; // seconds; before 0 for an ambient call that is under way
    uint64_t seed;
} ScheduledCall;

// Zeroed, it is empty. Release `calls` with free().
typedef struct {
    int count;
    ScheduledCall *calls;
} CallSchedule;

// A loop's calls may run past its end; otherwise all but the ambient ones end in time, if they are short enough.
bool call_schedule_make(const SoundScene *scene, double seconds, bool is_loop, CallSchedule *schedule, Error *error);

// Fails if the layers' rates ask for more than the limits allow.
bool call_schedule_check(const SoundScene *scene, double seconds, Error *error);

bool call_schedule_make_patch(const SoundScene *scene, const ScheduledCall *call, Patch *patch, Error *error);
