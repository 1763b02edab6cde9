// A steady clock, in seconds from an arbitrary start.
#pragma once
#include <math.h>
#include <time.h>

static inline double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline void clock_wait_until(double seconds) {
    struct timespec due = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
}
