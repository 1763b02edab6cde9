#include "base/pool.h"

#include "base/maths.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { BAND_PIXELS = 1 << 16, WORKER_STACK_BYTES = 2 << 20 };

typedef struct {
    void (*task)(void *context, int index);
    void *context;
    int count;
    atomic_int next;
} Loop;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t loop_posted = PTHREAD_COND_INITIALIZER, loop_left = PTHREAD_COND_INITIALIZER;
static Loop *open_loop; // NULL once every task has been taken
static int thread_limit, workers_started, workers_busy;
static _Thread_local bool inside_task;

void pool_set_threads(int threads) {
    cpu_set_t allowed;
    if (threads == 0)
        threads = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    thread_limit = clamp_int(threads, 1, POOL_MAX_THREADS);
}

int pool_threads(void) {
    if (inside_task)
        return 1;
    if (thread_limit == 0)
        pool_set_threads(0);
    return thread_limit;
}

static void take_tasks(Loop *loop) {
    inside_task = true;
    for (int index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->task(loop->context, index);
    inside_task = false;
}

static void *work(void *unused) {
    pthread_mutex_lock(&lock);
    for (;;) {
        while (!open_loop)
            pthread_cond_wait(&loop_posted, &lock);
        Loop *loop = open_loop;
        workers_busy++;
        pthread_mutex_unlock(&lock);
        take_tasks(loop);
        pthread_mutex_lock(&lock);
        open_loop = NULL;
        if (--workers_busy == 0)
            pthread_cond_signal(&loop_left);
    }
    return unused;
}

// A thread that cannot be started only makes the loop slower.
static void start_workers(int wanted) {
    if (workers_started >= wanted)
        return;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    for (pthread_t thread; workers_started < wanted && pthread_create(&thread, &attributes, work, NULL) == 0;)
        workers_started++;
    pthread_attr_destroy(&attributes);
}

void pool_for(int count, void (*task)(void *context, int index), void *context) {
    int threads = min_int(pool_threads(), count);
    if (threads <= 1) {
        for (int index = 0; index < count; index++)
            task(context, index);
        return;
    }
    Loop loop = {.task = task, .context = context, .count = count};
    pthread_mutex_lock(&lock);
    start_workers(threads - 1);
    open_loop = &loop;
    pthread_cond_broadcast(&loop_posted);
    pthread_mutex_unlock(&lock);

    take_tasks(&loop);

    pthread_mutex_lock(&lock);
    open_loop = NULL;
    while (workers_busy > 0)
        pthread_cond_wait(&loop_left, &lock);
    pthread_mutex_unlock(&lock);
}

typedef struct {
    bool (*task)(void *context, int index, Error *error);
    void *context;
    Error *error;
    atomic_int first_failed;
} Attempt;

static void attempt_task(void *context, int index) {
    Attempt *attempt = context;
    Error error;
    if (index > attempt->first_failed || attempt->task(attempt->context, index, &error))
        return;
    pthread_mutex_lock(&lock);
    if (index < attempt->first_failed) {
        attempt->first_failed = index;
        *attempt->error = error;
    }
    pthread_mutex_unlock(&lock);
}

bool pool_try(int count, bool (*task)(void *context, int index, Error *error), void *context, Error *error) {
    Attempt attempt = {task, context, error, INT_MAX};
    pool_for(count, attempt_task, &attempt);
    return attempt.first_failed == INT_MAX;
}

typedef struct {
    void (*band)(void *context, int top, int bottom);
    bool (*fallible_band)(void *context, int top, int bottom, Error *error);
    void *context;
    int height, rows;
} Bands;

static bool band_task(void *context, int index, Error *error) {
    const Bands *bands = context;
    int top = index * bands->rows, bottom = min_int(top + bands->rows, bands->height);
    if (bands->band)
        bands->band(bands->context, top, bottom);
    return !bands->fallible_band || bands->fallible_band(bands->context, top, bottom, error);
}

static bool run_bands(Bands bands, int width, Error *error) {
    bands.rows = divide_up(BAND_PIXELS, max_int(width, 1));
    return pool_try(divide_up(bands.height, bands.rows), band_task, &bands, error);
}

void pool_rows(int height, int width, void (*band)(void *context, int top, int bottom), void *context) {
    Error never_set;
    run_bands((Bands){.band = band, .context = context, .height = height}, width, &never_set);
}

bool pool_try_rows(int height, int width, bool (*band)(void *context, int top, int bottom, Error *error), void *context,
                   Error *error) {
    return run_bands((Bands){.fallible_band = band, .context = context, .height = height}, width, error);
}
