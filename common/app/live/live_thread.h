// A thread that waits on an input, and can be ended even while it does.
#pragma once
#include "base/error.h"

#include <pthread.h>
#include <stdatomic.h>

// It starts zeroed, and must not be moved.
typedef struct {
    pthread_t id;
    void (*run)(void *context);
    void *context;
    bool has_started;
    atomic_bool must_end, has_ended;
} LiveThread;

// `run` returns soon once must_end is set.
bool live_thread_start(LiveThread *thread, void (*run)(void *context), void *context, Error *error);

// Interrupts its reads and sleeps until it has ended. It need not have started.
void live_thread_end(LiveThread *thread);
