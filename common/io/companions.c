#include "io/companions.h"

#include "base/array.h"
#include "base/text.h"

#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *file, *other;
} PathPair;

typedef struct {
    PathPair *items;
    int count;
} PathPairs;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static PathPairs confined; // a file and the look that names it
static PathPairs noted;    // a file and its companion

// A model's loader is forked while other threads may hold the lock.
static void take_lock(void) {
    pthread_mutex_lock(&lock);
}

static void release_lock(void) {
    pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void guard_forks(void) {
    pthread_atfork(take_lock, release_lock, release_lock);
}

static bool has_pair(const PathPairs *pairs, const char *file, const char *other) {
    bool is_found = false;
    take_lock();
    for (int i = 0; !is_found && i < pairs->count; i++)
        is_found = strcmp(pairs->items[i].file, file) == 0 && strcmp(pairs->items[i].other, other) == 0;
    release_lock();
    return is_found;
}

static bool add_pair(PathPairs *pairs, const char *file, const char *other, Error *error) {
    if (has_pair(pairs, file, other))
        return true;
    PathPair pair = {strdup(file), strdup(other)};
    take_lock();
    PathPair *slot = pair.file && pair.other ? ARRAY_PUSH(pairs->items, pairs->count, error) : NULL;
    if (slot)
        *slot = pair;
    release_lock();
    if (slot)
        return true;
    free(pair.file);
    free(pair.other);
    return FAIL(error, "out of memory");
}

// The part of `path` after the folder of `file`, or all of it if it is spelt from elsewhere.
static const char *spelt_beside(const char *file, const char *path) {
    size_t length = (size_t)(text_base_name(file) - file);
    return strncmp(path, file, length) == 0 ? path + length : path;
}

static bool is_spelt_inside(const char *file, const char *path) {
    const char *name = spelt_beside(file, path);
    bool begins_in_folder = name - path == text_base_name(file) - file;
    return begins_in_folder && *name != '/' && strncmp(name, "../", 3) != 0 && !strstr(name, "/../");
}

bool companion_is_beside(const char *file, const char *path) {
    char folder[PATH_MAX], target[PATH_MAX];
    if (strcmp(file, "-") == 0 || strcmp(path, "-") == 0)
        return false;
    if (!realpath(path, target))
        return is_spelt_inside(file, path);
    char *here = text_path_beside(file, ".");
    bool is_found = here && realpath(here, folder);
    free(here);
    size_t length = is_found && strcmp(folder, "/") != 0 ? strlen(folder) : 0;
    return is_found && strncmp(target, folder, length) == 0 && target[length] == '/';
}

bool companions_confine(const char *file, const char *look, Error *error) {
    return add_pair(&confined, file, look, error);
}

bool companion_admit(const char *named_in, const char *path, Error *error) {
    bool ok = true;
    take_lock();
    for (int i = 0; ok && i < confined.count; i++) {
        const PathPair *rule = &confined.items[i];
        if ((!named_in || strcmp(named_in, rule->file) == 0) && !companion_is_beside(rule->other, path))
            ok = FAIL_BECAUSE(error, CAUSE_UNTRUSTED, "%s: outside the folder of %s", path, rule->other);
    }
    release_lock();
    return ok && (!named_in || add_pair(&noted, named_in, spelt_beside(named_in, path), error));
}

bool companions_take(const char *named_in, Buffer *names, Error *error) {
    bool ok = true;
    int kept = 0;
    take_lock();
    for (int i = 0; i < noted.count; i++) {
        PathPair pair = noted.items[i];
        if (strcmp(pair.file, named_in) != 0) {
            noted.items[kept++] = pair;
            continue;
        }
        ok = ok && buffer_append(names, pair.other, strlen(pair.other) + 1, error);
        free(pair.file);
        free(pair.other);
    }
    noted.count = kept;
    release_lock();
    return ok;
}

static void free_pairs(PathPairs *pairs) {
    for (int i = 0; i < pairs->count; i++) {
        free(pairs->items[i].file);
        free(pairs->items[i].other);
    }
    free(pairs->items);
    *pairs = (PathPairs){0};
}

void companions_forget(void) {
    take_lock();
    free_pairs(&confined);
    free_pairs(&noted);
    release_lock();
}
