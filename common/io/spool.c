#include "io/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *folder(void) {
    const char *named = getenv("TMPDIR");
    return named && *named ? named : P_tmpdir;
}

static bool fail_with_errno(Error *error) {
    return FAIL_BECAUSE(error, sink_cause(errno), "a temporary file in %s: %s", folder(), strerror(errno));
}

int spool_create(Error *error) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/.bendkit-XXXXXX", folder());
    int fd = mkostemp(path, O_CLOEXEC);
    if (fd < 0)
        fail_with_errno(error);
    else
        unlink(path);
    return fd;
}

bool spool_write(int fd, const void *bytes, size_t size, Error *error) {
    return sink_write_descriptor(fd, bytes, size) || fail_with_errno(error);
}

bool spool_write_at(int fd, off_t offset, const void *bytes, size_t size, Error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t written = pwrite(fd, (const char *)bytes + done, size - done, offset + (off_t)done);
        if (written < 0)
            return fail_with_errno(error);
        done += (size_t)written;
    }
    return true;
}

bool spool_read_at(int fd, off_t offset, void *bytes, size_t size, Error *error) {
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(fd, (char *)bytes + done, size - done, offset + (off_t)done);
        if (got <= 0)
            return got < 0 ? fail_with_errno(error) : FAIL(error, "a temporary file in %s was cut short", folder());
        done += (size_t)got;
    }
    return true;
}

bool spool_fill(int fd, Source *source, off_t limit, bool *ended, Error *error) {
    *ended = false;
    for (off_t done = 0; done < limit && !*ended;) {
        const uint8_t *bytes;
        size_t size = source_peek(source, 1, &bytes);
        if (!spool_write(fd, bytes, size, error))
            return false;
        source_consume(source, size);
        done += (off_t)size;
        *ended = size == 0;
    }
    return source_check(source, error);
}

bool spool_drain(int fd, Sink *sink, Error *error) {
    uint8_t block[SOURCE_WINDOW];
    for (off_t at = 0;;) {
        ssize_t size = pread(fd, block, sizeof block, at);
        if (size <= 0)
            return size == 0 || fail_with_errno(error);
        if (!sink_write(sink, block, (size_t)size, error))
            return false;
        at += size;
    }
}
