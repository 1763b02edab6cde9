// Nameless files in $TMPDIR, for bytes that must be read again or out of order. They go when they are closed.
#pragma once
#include "io/sink.h"
#include "io/source.h"

#include <sys/types.h>

// The most of a pipe that is kept.
#define SPOOL_MAX_BYTES ((off_t)16 << 30)

// Returns the descriptor, or -1.
int spool_create(Error *error);

bool spool_write(int fd, const void *bytes, size_t size, Error *error);

// These leave the descriptor's own place alone.
bool spool_write_at(int fd, off_t offset, const void *bytes, size_t size, Error *error);
bool spool_read_at(int fd, off_t offset, void *bytes, size_t size, Error *error);

// Appends up to `limit` bytes of what is left of a source. *ended says whether that was all.
bool spool_fill(int fd, Source *source, off_t limit, bool *ended, Error *error);

// Writes all that it holds.
bool spool_drain(int fd, Sink *sink, Error *error);
