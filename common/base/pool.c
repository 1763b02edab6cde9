#include "base/pool.h"

#include "base/clock.h"
#include "base/maths.h"

#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>

enum { BAND_PIXELS = 1 << 16, WORKER_STACK_BYTES = 2 << 20 };
static const double WAKEFUL_SECONDS = 200e-6;

typedef struct Loop Loop;
struct Loop {
    void (*task)(void *context, int index);
    void *context;
    int count;
    atomic_int next;
    int threads_each; // what pool_threads says in one of its tasks
    int helpers;      // threads in it, besides the one that started it
    Loop *parent;     // whose task started it, or NULL
    Loop *later;      // in the queue
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static atomic_uint changes;
static Loop *queue; // oldest first, so that idle threads take the largest pieces of work
static pthread_t workers[POOL_MAX_THREADS];
static int worker_count;
static bool is_stopping;
static atomic_int thread_limit;
static _Thread_local Loop *current_loop;
static const PoolCalls *_Atomic borrowed;

// The pool is locked, here and below.
static void announce_change(void) {
    changes++;
    pthread_cond_broadcast(&changed);
}

// Waking a thread takes longer than the gap between two short loops, so it looks on for a moment before it sleeps.
static void await_change(void) {
    unsigned seen = changes;
    pthread_mutex_unlock(&lock);
    for (double end = clock_seconds() + WAKEFUL_SECONDS; changes == seen && clock_seconds() < end;)
        sched_yield();
    pthread_mutex_lock(&lock);
    if (changes == seen)
        pthread_cond_wait(&changed, &lock);
}

const PoolCalls *pool_calls(void) {
    static const PoolCalls own = {pool_size, pool_threads, pool_for};
    return borrowed ? borrowed : &own;
}

void pool_borrow(const PoolCalls *calls) {
    borrowed = calls;
}

void pool_set_threads(int threads) {
    cpu_set_t allowed;
    if (threads == 0)
        threads = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    thread_limit = clamp_int(threads, 1, POOL_MAX_THREADS);
    if (worker_count >= thread_limit)
        pool_stop();
}

int pool_size(void) {
    if (borrowed)
        return borrowed->size();
    if (thread_limit == 0)
        pool_set_threads(0);
    return thread_limit;
}

int pool_threads(void) {
    if (borrowed)
        return borrowed->threads();
    return current_loop ? current_loop->threads_each : pool_size();
}

static void run_tasks(Loop *loop, int most) {
    Loop *outer = current_loop;
    current_loop = loop;
    for (int done = 0; done < most && loop->next < loop->count; done++) {
        int index = atomic_fetch_add(&loop->next, 1);
        if (index < loop->count)
            loop->task(loop->context, index);
    }
    current_loop = outer;
}

// Every loop is under NULL.
static bool is_under(const Loop *loop, const Loop *ancestor) {
    do
        loop = loop->parent;
    while (loop && loop != ancestor);
    return loop == ancestor;
}

// Runs up to `most` tasks of a loop under `ancestor`, and returns whether there was one. The pool is locked.
static bool help_under(const Loop *ancestor, int most) {
    Loop *loop = queue;
    while (loop && (loop->next >= loop->count || !is_under(loop, ancestor)))
        loop = loop->later;
    if (!loop)
        return false;
    loop->helpers++;
    pthread_mutex_unlock(&lock);
    run_tasks(loop, most);
    pthread_mutex_lock(&lock);
    loop->helpers--;
    if (loop->helpers == 0 && loop->next >= loop->count)
        announce_change();
    return true;
}

// The program that the library is in may have any locale.
static void *work(void *unused) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    uselocale(plain);
    pthread_mutex_lock(&lock);
    while (!is_stopping)
        if (!help_under(NULL, INT_MAX))
            await_change();
    pthread_mutex_unlock(&lock);
    uselocale(LC_GLOBAL_LOCALE);
    if (plain)
        freelocale(plain);
    return unused;
}

// A thread that cannot be started only makes the loop slower. A guest's threads take none of their host's signals.
static void start_workers(int wanted) {
    if (worker_count >= wanted)
        return;
    sigset_t blocked, before;
    (process_wide->is_guest ? sigfillset : sigemptyset)(&blocked);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    while (worker_count < wanted && pthread_create(&workers[worker_count], &attributes, work, NULL) == 0)
        worker_count++;
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void pool_forget_threads(void) {
    pthread_mutex_init(&lock, NULL);
    pthread_cond_init(&changed, NULL);
    queue = NULL;
    worker_count = 0;
}

void pool_stop(void) {
    pthread_mutex_lock(&lock);
    is_stopping = true;
    announce_change();
    pthread_mutex_unlock(&lock);
    while (worker_count > 0)
        pthread_join(workers[--worker_count], NULL);
    is_stopping = false;
}

// The link that points at `loop`; for NULL, the queue's end.
static Loop **link_to(const Loop *loop) {
    Loop **link = &queue;
    while (*link != loop)
        link = &(*link)->later;
    return link;
}

void pool_for(int count, void (*task)(void *context, int index), void *context) {
    if (borrowed) {
        borrowed->run_loop(count, task, context);
        return;
    }
    if (count <= 1 || pool_size() == 1) {
        for (int index = 0; index < count; index++)
            task(context, index);
        return;
    }
    Loop loop = {task, context, count, .threads_each = max_int(pool_threads() / count, 1), .parent = current_loop};
    pthread_mutex_lock(&lock);
    start_workers(current_loop ? pool_size() - 1 : min_int(count, pool_size()) - 1);
    *link_to(NULL) = &loop;
    announce_change();
    pthread_mutex_unlock(&lock);

    run_tasks(&loop, INT_MAX);

    pthread_mutex_lock(&lock);
    *link_to(&loop) = loop.later;
    while (loop.helpers > 0)
        if (!help_under(&loop, 1))
            await_change();
    pthread_mutex_unlock(&lock);
}

void pool_wait(bool (*is_ready)(void *context), void *context) {
    pthread_mutex_lock(&lock);
    while (!is_ready(context))
        if (!current_loop || !help_under(current_loop, 1))
            await_change();
    pthread_mutex_unlock(&lock);
}

void pool_wake(void) {
    pthread_mutex_lock(&lock);
    announce_change();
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
