// Output that either arrives whole or leaves the old file alone.
// A regular file is written as a hidden sibling and renamed into place; anything else is written directly.
// Writes are not buffered. Errors name the output.
#pragma once
#include "base/error.h"

#include <limits.h>
#include <stddef.h>
#include <time.h>

typedef struct {
    char name[PATH_MAX];   // for messages
    char target[PATH_MAX]; // the path with its links resolved
    int fd;
    bool owns_fd, failed;
    int temporary; // the slot of its temporary file, which can also be read and sought; or -1
    bool has_time; // a regular file then gets this time of modification
    time_t time;
} Sink;

// NULL, "-", /dev/stdout and /dev/fd/N mean the descriptor that is already open.
bool sink_open(Sink *sink, const char *path, Error *error);
bool sink_write(Sink *sink, const void *bytes, size_t size, Error *error);

// Ends the output: it is put in place if `keep` is true, and dropped if not. Returns whether it was put in place.
bool sink_close(Sink *sink, bool keep, Error *error);

// If it is a pipe, makes it hold no more than about this much.
void sink_limit_pipe(const Sink *sink, size_t bytes);

// Writes all the bytes to a descriptor, or sets errno.
bool sink_write_descriptor(int fd, const void *bytes, size_t size);

// An Error's cause for the errno value of a failed write.
int sink_cause(int number);

// Makes the folders that are missing on the way to a file.
bool sink_make_folders(const char *file, Error *error);

// Opens, writes and closes.
bool sink_save(const char *path, const void *bytes, size_t size, Error *error);

bool sink_is_terminal(const char *path);

// The name whose extension tells the format: `path` itself, or the regular file that its descriptor is redirected to.
// It is "" for a pipe or a terminal.
void sink_file_name(const char *path, char name[PATH_MAX]);

// Whether `path` is written directly: a descriptor, a FIFO or a device.
bool sink_is_direct(const char *path);
