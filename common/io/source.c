#include "io/source.h"

#include "base/memory.h"
#include "base/shared.h"
#include "io/pipe_mark.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20, APPEND_STEP_BYTES = 4 << 20 };

const char *source_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

bool source_stdin_is_device(void) {
    struct stat status;
    return fstat(STDIN_FILENO, &status) != 0 || !(S_ISFIFO(status.st_mode) || S_ISREG(status.st_mode));
}

bool source_may_be_path(const char *text) {
    return strpbrk(text, "./") || strcmp(text, "-") == 0 || access(text, F_OK) == 0;
}

static _Atomic int64_t newest_input;

typedef struct {
    dev_t device;
    ino_t inode;
} FileIdentity;

static pthread_mutex_t inputs_lock = PTHREAD_MUTEX_INITIALIZER;
static void *inputs; // a tree of FileIdentity

// A model's loader is forked while other threads may hold the lock.
static void lock_inputs(void) {
    pthread_mutex_lock(&inputs_lock);
}

static void unlock_inputs(void) {
    pthread_mutex_unlock(&inputs_lock);
}

__attribute__((constructor)) static void guard_forks(void) {
    pthread_atfork(lock_inputs, unlock_inputs, unlock_inputs);
}

static int by_identity(const void *a, const void *b) {
    const FileIdentity *p = a, *q = b;
    return p->device != q->device ? (p->device < q->device ? -1 : 1) : (p->inode > q->inode) - (p->inode < q->inode);
}

static void note_identity(const struct stat *status) {
    FileIdentity *identity = malloc(sizeof *identity);
    if (!identity)
        return;
    *identity = (FileIdentity){status->st_dev, status->st_ino};
    lock_inputs();
    FileIdentity **kept = tsearch(identity, &inputs, by_identity);
    if (!kept || *kept != identity)
        free(identity);
    unlock_inputs();
}

static bool stat_path(const char *path, struct stat *status) {
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, status) : stat(path, status)) == 0;
}

bool source_is_input(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    lock_inputs();
    bool is_found = tfind(&(FileIdentity){status.st_dev, status.st_ino}, &inputs, by_identity);
    unlock_inputs();
    return is_found;
}

void source_forget_inputs(void) {
    lock_inputs();
    tdestroy(inputs, free);
    inputs = NULL;
    unlock_inputs();
}

bool source_is_file(const char *path, const char *file) {
    struct stat a, b;
    return stat_path(path, &a) && stat(file, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static void note_change(const struct stat *status) {
    int64_t changed = S_ISREG(status->st_mode) ? source_nanoseconds(status->st_mtim) : 0;
    for (int64_t known = newest_input;
         known < changed && !atomic_compare_exchange_weak(&newest_input, &known, changed);) {
    }
}

void source_note_input(const char *path) {
    struct stat status;
    if (!stat_path(path, &status))
        return;
    note_change(&status);
    note_identity(&status);
}

int64_t source_newest_input(void) {
    return newest_input;
}

static Source handed_back;

void source_hand_back(Source *source) {
    handed_back = *source;
}

static _Thread_local Buffer listed;
static _Thread_local bool is_listing;

void source_begin_listing(void) {
    is_listing = true;
}

Buffer source_end_listing(void) {
    Buffer paths = listed;
    listed = (Buffer){0};
    is_listing = false;
    return paths;
}

bool source_open(Source *source, const char *path, Error *error) {
    if (is_listing)
        buffer_append(&listed, path, strlen(path) + 1, &(Error){0});
    if (handed_back.window && strcmp(handed_back.name, source_name(path)) == 0) {
        *source = handed_back;
        handed_back.window = NULL;
        return true;
    }
    *source = (Source){.name = source_name(path), .is_stdin = strcmp(path, "-") == 0};
    if (source->is_stdin && process_wide->is_guest) {
        source->fd = -1;
        return FAIL_USAGE(error, "only the commands read it; name a file, or give the words");
    }
    if (process_wide->admits && !process_wide->admits(path, error)) {
        source->fd = -1;
        return false;
    }
    source->fd = source->is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (source->fd < 0 || fstat(source->fd, &status) != 0)
        return FAIL(error, "%s", strerror(errno));
    source->is_regular = S_ISREG(status.st_mode);
    note_change(&status);
    if (S_ISFIFO(status.st_mode)) {
        fcntl(source->fd, F_SETPIPE_SZ, PIPE_BYTES);
        pipe_mark_reader(source->fd);
    }
    if (S_ISDIR(status.st_mode))
        error_set_cause(error, ERROR_FAILURE, CAUSE_FOLDER, "is a folder");
    else if ((source->window = memory_array(SOURCE_WINDOW, 1, error)))
        return true;
    source_close(source);
    return false;
}

bool source_open_memory(Source *source, const char *name, const Buffer *bytes, Error *error) {
    *source = (Source){.name = name, .is_regular = true, .fd = memfd_create("source", MFD_CLOEXEC)};
    if (source->fd < 0 || pwrite(source->fd, bytes->data, bytes->size, 0) != (ssize_t)bytes->size)
        return FAIL(error, "%s", strerror(errno));
    source->window = memory_array(SOURCE_WINDOW, 1, error);
    return source->window;
}

void source_close(Source *source) {
    if (source->fd >= 0 && !source->is_stdin)
        close(source->fd);
    free(source->window);
    source->window = NULL;
    source->fd = -1;
}

static size_t read_some(Source *source, void *to, size_t size) {
    ssize_t got;
    while ((got = read(source->fd, to, size)) < 0 && errno == EINTR && !process_wide->stops_reading) {
    }
    if (got < 0)
        source->failure = errno;
    return got < 0 ? 0 : (size_t)got;
}

size_t source_peek(Source *source, size_t wanted, const uint8_t **bytes) {
    if (source->end - source->at < wanted) {
        memmove(source->window, source->window + source->at, source->end - source->at);
        source->end -= source->at;
        source->at = 0;
        for (size_t got = 1; got && source->end < wanted; source->end += got)
            got = read_some(source, source->window + source->end, SOURCE_WINDOW - source->end);
    }
    *bytes = source->window + source->at;
    return source->end - source->at;
}

bool source_starts_with(Source *source, const void *prefix, size_t size) {
    const uint8_t *bytes;
    return source_peek(source, size, &bytes) >= size && memcmp(bytes, prefix, size) == 0;
}

int source_byte(Source *source) {
    const uint8_t *bytes;
    return source_peek(source, 1, &bytes) ? source->window[source->at++] : -1;
}

size_t source_read(Source *source, void *to, size_t size) {
    size_t done = 0;
    for (size_t got = 1; got && done < size; done += got) {
        if (source->at == source->end && size - done >= SOURCE_WINDOW) {
            got = read_some(source, (uint8_t *)to + done, size - done);
        } else {
            const uint8_t *bytes;
            got = source_peek(source, 1, &bytes);
            got = got < size - done ? got : size - done;
            memcpy((uint8_t *)to + done, bytes, got);
            source_consume(source, got);
        }
    }
    return done;
}

bool source_append(Source *source, Buffer *buffer, size_t size, Error *error) {
    for (size_t step = SOURCE_WINDOW; size > 0; step = APPEND_STEP_BYTES) {
        size_t wanted = size < step ? size : step;
        if (!buffer_reserve(buffer, wanted, error))
            return false;
        size_t got = source_read(source, buffer->data + buffer->size, wanted);
        buffer->size += got;
        size = got < wanted ? 0 : size - got;
    }
    return true;
}

bool source_check(const Source *source, Error *error) {
    return !source->failure || FAIL(error, "%s", strerror(source->failure));
}

bool source_load(const char *path, size_t limit, Buffer *bytes, Error *error) {
    Source source;
    if (!source_open(&source, path, error))
        return FAIL_IN(error, "%s", source.name);
    struct stat status;
    size_t start = bytes->size;
    bool too_big = source.is_regular && fstat(source.fd, &status) == 0 && (size_t)status.st_size > limit;
    bool ok = too_big || (source_append(&source, bytes, limit + 1, error) && source_check(&source, error));
    if (ok && (too_big || bytes->size - start > limit))
        ok = FAIL(error, "larger than the limit of %zu bytes", limit);
    source_close(&source);
    return (ok && buffer_append(bytes, "", 0, error)) || FAIL_IN(error, "%s", source.name);
}
