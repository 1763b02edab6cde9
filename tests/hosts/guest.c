// Usage: guest LIBRARY CASE [STAGES]...
// A program that is not ours, for tests/cli/library.bats. It loads the library as a plug-in's host would.
#include "hosts/library/bendkit.h"

#include <dirent.h>
#include <dlfcn.h>
#include <getopt.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 400, HEIGHT = 336, BYTES = WIDTH * HEIGHT * 3, FRAMES = 3, SMALL_SIDE = 16, CHAINS = 1000 };

#define CHECK(condition) check(condition, #condition)
#define CALL(name) ((__typeof__(&(name)))dlsym(library, #name))

static void *library;

static void check(int holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "does not hold: %s\n", what);
    exit(1);
}

static void load(const char *path) {
    library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    check(library != NULL, dlerror());
}

static uint64_t mix_in(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

typedef struct {
    const char *stages;
    int width, height, frames;
    uint64_t hash;
} Job;

static void *run_job(void *context) {
    Job *job = context;
    BendkitError error;
    BendkitChain *chain = CALL(bendkit_open)(job->stages, "--seed 3", &error);
    check(chain != NULL, error.message);
    size_t bytes = (size_t)job->width * (size_t)job->height * 3;
    BendkitFrame frame = {malloc(bytes), job->width, job->height, 3, 0};
    for (int n = 0; n < job->frames; n++) {
        for (size_t i = 0; i < bytes; i++)
            frame.pixels[i] = (unsigned char)(i / 7 + (size_t)n * 9 + i % 3 * 80);
        check(CALL(bendkit_render)(chain, &frame, -1, &frame, &error) == 0, error.message);
        job->hash = mix_in(job->hash, frame.pixels, bytes);
    }
    free(frame.pixels);
    CALL(bendkit_close)(chain);
    return NULL;
}

static uint64_t hash_of(const char *stages) {
    Job job = {stages, WIDTH, HEIGHT, FRAMES};
    run_job(&job);
    return job.hash;
}

static int entries_in(const char *path) {
    DIR *folder = opendir(path);
    int count = 0;
    while (folder && readdir(folder))
        count++;
    if (folder)
        closedir(folder);
    return count;
}

// Every other one is refused. A sanitizer or valgrind finds what is left.
static void open_many(char **stages, int count) {
    int files = entries_in("/proc/self/fd");
    for (int i = 0; i < CHAINS; i++) {
        run_job(&(Job){stages[i % count], SMALL_SIDE, SMALL_SIDE, i < 2 * count});
        CHECK(!CALL(bendkit_open)("cmxskin | ntscify --noise 7", NULL, NULL));
    }
    CHECK(entries_in("/proc/self/fd") == files);
}

static void run_together(char **stages) {
    Job jobs[2] = {{stages[0], WIDTH, HEIGHT, FRAMES}, {stages[1], WIDTH, HEIGHT, FRAMES}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        CHECK(pthread_create(&threads[i], NULL, run_job, &jobs[i]) == 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++)
        CHECK(jobs[i].hash == hash_of(stages[i]));
}

static uint64_t hash_of_process(void) {
    uint64_t hash = mix_in(mix_in(0, &optind, sizeof optind), &(locale_t){uselocale((locale_t)0)}, sizeof(locale_t));
    for (char **entry = environ; *entry; entry++)
        hash = mix_in(hash, *entry, strlen(*entry));
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    for (int number = 1; number <= SIGSYS; number++) {
        struct sigaction action = {0};
        sigaction(number, NULL, &action);
        hash = mix_in(hash, (const void *)&action.sa_handler, sizeof action.sa_handler);
        hash = mix_in(hash, &(int){sigismember(&blocked, number)}, sizeof(int));
    }
    const char *locale = setlocale(LC_ALL, NULL);
    return mix_in(hash, locale, strlen(locale));
}

static void stay_a_guest(const char *stages) {
    uint64_t plain = hash_of(stages);
    CHECK(setlocale(LC_NUMERIC, "") && strcmp(localeconv()->decimal_point, ",") == 0);
    CHECK(hash_of(stages) == plain);
    setlocale(LC_NUMERIC, "C");
}

// A thread that has been joined may be listed for a moment longer.
static void unload(const char *path, int threads) {
    CHECK(dlclose(library) == 0);
    CHECK(!dlopen(path, RTLD_NOW | RTLD_NOLOAD));
    for (int tries = 0; threads > 0 && tries < 500 && entries_in("/proc/self/task") > threads; tries++)
        usleep(10000);
    CHECK(threads == 0 || entries_in("/proc/self/task") == threads);
}

int main(int argc, char **argv) {
    CHECK(argc > 3);
    int threads = entries_in("/proc/self/task");
    uint64_t before = hash_of_process();
    load(argv[1]);
    if (strcmp(argv[2], "many") == 0) {
        open_many(argv + 3, argc - 3);
    } else if (strcmp(argv[2], "together") == 0) {
        run_together(argv + 3);
    } else if (strcmp(argv[2], "guest") == 0) {
        stay_a_guest(argv[3]);
        CHECK(hash_of_process() == before);
    } else {
        // Only the first chain is sure to start no threads but ours.
        for (int i = 3; i < argc; i++) {
            uint64_t first = hash_of(argv[i]);
            unload(argv[1], i == 3 ? threads : 0);
            load(argv[1]);
            CHECK(hash_of(argv[i]) == first);
        }
    }
    puts("ok");
    return 0;
}
