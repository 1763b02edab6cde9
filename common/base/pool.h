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
int pool_size(void);

// How many threads a loop started here can count on: the pool's size, shared among the tasks of the loops round it.
int pool_threads(void);

// Runs task(context, 0) .. task(context, count - 1), started in that order, and waits for them. They may all run on
// the calling thread, one after another.
void pool_for(int count, void (*task)(void *context, int index), void *context);

// The same for tasks that can fail. Reports the failure with the lowest index; later tasks may not run.
bool pool_try(int count, bool (*task)(void *context, int index, Error *error), void *context, Error *error);

// Runs `band` over rows [top, bottom) of a picture, in bands whose limits depend on its size alone.
void pool_rows(int height, int width, void (*band)(void *context, int top, int bottom), void *context);
bool pool_try_rows(int height, int width, bool (*band)(void *context, int top, int bottom, Error *error), void *context,
                   Error *error);

// For a task that waits on another of its loop: returns once `is_ready` says so, and meanwhile helps with the loops
// that those others start. `is_ready` is called with the pool locked, so it only reads or changes atomics.
void pool_wait(bool (*is_ready)(void *context), void *context);

// Call it after changing what an `is_ready` reads.
void pool_wake(void);

// For the child of a fork, which has none of the pool's threads.
void pool_forget_threads(void);

// The way into one pool from another copy of this code.
typedef struct {
    int (*size)(void);
    int (*threads)(void);
    void (*run_loop)(int count, void (*task)(void *context, int index), void *context);
} PoolCalls;

const PoolCalls *pool_calls(void);

// In a module: from now on, loops run in that pool.
void pool_borrow(const PoolCalls *calls);
