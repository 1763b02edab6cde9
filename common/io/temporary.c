#include "io/temporary.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define PREFIX ".bendkit-"

enum { SLOTS = POOL_MAX_THREADS + 1 };
static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};

static char paths[SLOTS][PATH_MAX]; // "" when free
static unsigned serial;

// Guards `paths`. Its holder has signals blocked, so a handler only ever waits for another thread.
static atomic_flag busy = ATOMIC_FLAG_INIT;

static void take_lock(void) {
    while (atomic_flag_test_and_set(&busy)) {
    }
}

// Keeps the lock, so that no thread creates another file before the process ends.
static void remove_all_and_die(int number) {
    take_lock();
    for (int slot = 0; slot < SLOTS; slot++)
        if (paths[slot][0])
            unlink(paths[slot]);
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_signals(void) {
    struct sigaction action = {.sa_handler = remove_all_and_die}, old;
    sigfillset(&action.sa_mask);
    for (int i = 0; i < COUNT_OF(fatal_signals); i++)
        if (sigaction(fatal_signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(fatal_signals[i], &action, NULL);
    signal(SIGXFSZ, SIG_IGN); // the write then fails with a message
}

static pthread_mutex_t queue = PTHREAD_MUTEX_INITIALIZER; // threads sleep here instead of spinning

static void enter(sigset_t *old_mask) {
    sigset_t all;
    sigfillset(&all);
    pthread_mutex_lock(&queue);
    pthread_sigmask(SIG_BLOCK, &all, old_mask);
    take_lock();
}

static void leave(const sigset_t *old_mask) {
    atomic_flag_clear(&busy);
    pthread_sigmask(SIG_SETMASK, old_mask, NULL);
    pthread_mutex_unlock(&queue);
}

int temporary_create(const char *beside, int *slot) {
    sigset_t mask;
    enter(&mask);
    if (serial == 0)
        catch_signals();
    int free_slot = 0, fd = -1;
    while (free_slot < SLOTS - 1 && paths[free_slot][0])
        free_slot++;
    char *path = paths[free_slot];
    do {
        int length = snprintf(path, PATH_MAX, "%.*s" PREFIX "%d-%u", (int)(text_base_name(beside) - beside), beside,
                              (int)getpid(), serial++);
        errno = ENAMETOOLONG;
        fd = length < PATH_MAX ? open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
    } while (fd < 0 && errno == EEXIST);
    if (fd < 0)
        path[0] = 0;
    *slot = fd < 0 ? -1 : free_slot;
    leave(&mask);
    return fd;
}

bool temporary_finish(int slot, const char *path) {
    bool renamed = path && rename(paths[slot], path) == 0;
    int cause = errno;
    if (!renamed)
        unlink(paths[slot]);
    sigset_t mask;
    enter(&mask);
    paths[slot][0] = 0;
    leave(&mask);
    errno = cause;
    return renamed;
}

bool temporary_is_ours(const char *path) {
    return strncmp(text_base_name(path), PREFIX, strlen(PREFIX)) == 0;
}
