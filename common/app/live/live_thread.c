#include "app/live/live_thread.h"

#include "base/clock.h"
#include "base/shared.h"

#include <signal.h>
#include <string.h>

// It is ignored by default, so nobody else relies on it.
enum { WAKING_SIGNAL = SIGURG };

static const double WAKING_INTERVAL_SECONDS = 0.002;

static void *run_thread(void *context) {
    LiveThread *thread = context;
    thread->run(thread->context);
    thread->has_ended = true;
    return NULL;
}

bool live_thread_start(LiveThread *thread, void (*run)(void *context), void *context, Error *error) {
    thread->run = run;
    thread->context = context;
    int failure = pthread_create(&thread->id, NULL, run_thread, thread);
    thread->has_started = failure == 0;
    return thread->has_started || FAIL(error, "cannot start a thread: %s", strerror(failure));
}

static void wake(int number) {
    (void)number;
}

// One signal could come just before the read that it is meant for.
void live_thread_end(LiveThread *thread) {
    if (!thread->has_started)
        return;
    thread->must_end = true;
    process_wide->stops_reading = true;
    sigaction(WAKING_SIGNAL, &(struct sigaction){.sa_handler = wake}, NULL);
    while (!thread->has_ended) {
        pthread_kill(thread->id, WAKING_SIGNAL);
        clock_wait_until(clock_seconds() + WAKING_INTERVAL_SECONDS);
    }
    pthread_join(thread->id, NULL);
    thread->has_started = false;
    process_wide->stops_reading = false;
}
