// The one thread pool. It starts on first need and works at one level at a time: a loop started from inside another
// loop's task runs on the calling thread.
#pragma once
#include "base/error.h"
#include "base/shared.h"

enum { POOL_MAX_THREADS = 256 };

// Call before the first loop. 0 means one thread for each processor that we may run on.
void pool_set_threads(int threads);

// How many threads a loop started here would use: 1 inside a task.
PROCESS_WIDE int pool_threads(void);

// Runs task(context, 0) .. task(context, count - 1), started in that order, and waits for them.
PROCESS_WIDE void pool_for(int count, void (*task)(void *context, int index), void *context);

// The same for tasks that can fail. Reports the failure with the lowest index; later tasks may not run.
PROCESS_WIDE bool pool_try(int count, bool (*task)(void *context, int index, Error *error), void *context,
                           Error *error);

// Runs `band` over rows [top, bottom) of a picture, in bands whose limits depend on its size alone.
PROCESS_WIDE void pool_rows(int height, int width, void (*band)(void *context, int top, int bottom), void *context);
PROCESS_WIDE bool pool_try_rows(int height, int width, bool (*band)(void *context, int top, int bottom, Error *error),
                                void *context, Error *error);
