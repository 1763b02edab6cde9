#include "io/sink.h"

#include "base/shared.h"
#include "base/text.h"
#include "io/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_BYTES = 1 << 20, MAX_LINKS = 40 };

static bool may_write(Error *error) {
    return !process_wide->is_guest ||
           FAIL_USAGE(error, "these options write text or a file, which only the commands do");
}

// The open descriptor that `path` stands for, or -1.
static int descriptor_of(const char *path) {
    static const char folder[] = "/dev/fd/";
    double number;
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0)
        return STDERR_FILENO;
    if (strncmp(path, folder, strlen(folder)) == 0 && text_to_number(path + strlen(folder), &number) && number >= 0 &&
        number <= INT_MAX)
        return (int)number;
    return -1;
}

bool sink_is_terminal(const char *path) {
    int fd = descriptor_of(path);
    return fd >= 0 && isatty(fd);
}

bool sink_is_direct(const char *path) {
    struct stat status;
    return descriptor_of(path) >= 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

void sink_file_name(const char *path, char name[PATH_MAX]) {
    int fd = descriptor_of(path);
    if (fd < 0) {
        snprintf(name, PATH_MAX, "%s", path);
        return;
    }
    char link[32];
    struct stat status;
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    ssize_t length = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? readlink(link, name, PATH_MAX - 1) : 0;
    name[length > 0 ? length : 0] = 0;
}

// Follows links by hand, since realpath refuses one whose target does not exist yet. Sets errno on failure.
static bool follow_links(char path[PATH_MAX]) {
    for (int links = 0; links < MAX_LINKS; links++) {
        char next[PATH_MAX];
        ssize_t length = readlink(path, next, sizeof next - 1);
        if (length < 0)
            return true;
        next[length] = 0;
        size_t kept = next[0] == '/' ? 0 : (size_t)(text_base_name(path) - path);
        if (kept + (size_t)length >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return false;
        }
        memcpy(path + kept, next, (size_t)length + 1);
    }
    errno = ELOOP;
    return false;
}

static int open_sibling(Sink *sink) {
    struct stat old;
    if (!follow_links(sink->target))
        return -1;
    bool replaces = stat(sink->target, &old) == 0;
    if (replaces ? access(sink->target, W_OK) != 0 : errno != ENOENT)
        return -1;
    int fd = temporary_create(sink->target, &sink->temporary);
    if (fd >= 0 && replaces) {
        // Only root can keep another user's ownership, but a member of the group can keep that.
        bool keeps_group = fchown(fd, (uid_t)-1, old.st_gid) == 0;
        bool keeps_owner = fchown(fd, old.st_uid, (gid_t)-1) == 0;
        mode_t kept_bits = keeps_group && keeps_owner ? 07777 : 0777;
        fchmod(fd, old.st_mode & kept_bits);
    }
    return fd;
}

int sink_cause(int number) {
    return number == ENOSPC || number == EDQUOT ? CAUSE_FULL_DISK : CAUSE_OTHER;
}

static bool fail_with_errno(Sink *sink, Error *error) {
    sink->failed = true;
    error_set_cause(error, errno == EPIPE ? ERROR_SILENT : ERROR_FAILURE, sink_cause(errno), "%s: %s", sink->name,
                    strerror(errno));
    return false;
}

bool sink_open(Sink *sink, const char *path, Error *error) {
    if (!may_write(error))
        return false;
    sink->fd = descriptor_of(path);
    sink->owns_fd = sink->fd < 0;
    sink->temporary = -1;
    sink->failed = false;
    sink->has_time = false;
    snprintf(sink->name, sizeof sink->name, "%s", sink->fd == STDOUT_FILENO ? "standard output" : path);
    if (!sink->owns_fd) {
        fcntl(sink->fd, F_SETPIPE_SZ, PIPE_BYTES);
        return true;
    }
    if (snprintf(sink->target, sizeof sink->target, "%s", path) >= PATH_MAX)
        errno = ENAMETOOLONG;
    else
        sink->fd = sink_is_direct(path) ? open(path, O_WRONLY | O_CLOEXEC) : open_sibling(sink);
    return sink->fd >= 0 || fail_with_errno(sink, error);
}

bool sink_write_descriptor(int fd, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(fd, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

bool sink_write(Sink *sink, const void *bytes, size_t size, Error *error) {
    return sink_write_descriptor(sink->fd, bytes, size) || fail_with_errno(sink, error);
}

bool sink_close(Sink *sink, bool keep, Error *error) {
    struct stat status;
    if (keep && sink->has_time && fstat(sink->fd, &status) == 0 && S_ISREG(status.st_mode))
        futimens(sink->fd, (struct timespec[2]){{.tv_nsec = UTIME_OMIT}, {.tv_sec = sink->time}});
    if (sink->owns_fd && close(sink->fd) != 0 && keep)
        keep = fail_with_errno(sink, error);
    if (sink->temporary >= 0 && !temporary_finish(sink->temporary, keep ? sink->target : NULL) && keep)
        keep = fail_with_errno(sink, error);
    return keep;
}

bool sink_save(const char *path, const void *bytes, size_t size, Error *error) {
    Sink sink;
    return sink_open(&sink, path, error) && sink_close(&sink, sink_write(&sink, bytes, size, error), error);
}

bool sink_make_folders(const char *file, Error *error) {
    if (!may_write(error))
        return false;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", file);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return FAIL_BECAUSE(error, sink_cause(errno), "%s: %s", path, strerror(errno));
        *slash = '/';
    }
    return true;
}

void sink_limit_pipe(const Sink *sink, size_t bytes) {
    fcntl(sink->fd, F_SETPIPE_SZ, bytes < PIPE_BYTES ? (int)bytes : PIPE_BYTES);
}
