// The one thread pool: a queue of loops, whose threads start on first need. Loops nest, and any number of threads may
// start them at once. A thread that waits helps with the loops that were started under what it waits for.
#pragma once
#include "base/error.h"
#include "base/shared.h"

enum { POOL_MAX_THREADS = 256 };

// Call it while no loop runs. 0 means one thread for each processor that we may run on.
void pool_set_threads(int threads);

// Ends the pool's threads, and waits for them. Call it while no loop runs; a later loop starts them again.
void pool_stop(void);

// How many threads there may be, the caller's included.
PROCESS_WIDE int pool_size(void);

// How many threads a loop started here can count on: the pool's size, shared among the tasks of the loops round it.
PROCESS_WIDE int pool_threads(void);

// Runs task(context, 0) .. task(context, count - 1), started in that order, and waits for them. They may all run on
// the calling thread, one after another.
PROCESS_WIDE void pool_for(int count, void (*task)(void *context, int index), void *context);

// The same for tasks that can fail. Reports the failure with the lowest index; later tasks may not run.
PROCESS_WIDE bool pool_try(int count, bool (*task)(void *context, int index, Error *error), void *context,
                           Error *error);

// Runs `band` over rows [top, bottom) of a picture, in bands whose limits depend on its size alone.
PROCESS_WIDE void pool_rows(int height, int width, void (*band)(void *context, int top, int bottom), void *context);
PROCESS_WIDE bool pool_try_rows(int height, int width, bool (*band)(void *context, int top, int bottom, Error *error),
                                void *context, Error *error);

// For a task that waits on another of its loop: returns once `is_ready` says so, and meanwhile helps with the loops
// that those others start. `is_ready` is called with the pool locked, so it only reads or changes atomics.
void pool_wait(bool (*is_ready)(void *context), void *context);

// Call it after changing what an `is_ready` reads.
void pool_wake(void);
