// Buffered input from a file or a pipe, with peek. It never waits for more bytes than the caller asked for.
// A read error looks like the end of the input; source_check tells them apart.
#pragma once
#include "base/buffer.h"
#include <time.h>

enum { SOURCE_WINDOW = 1 << 16 };

typedef struct {
    const char *name; // for messages: the path, or "standard input"
    bool is_stdin;
    bool is_regular;
    int fd, failure; // failure is an errno value
    size_t at, end;  // window[at .. end) is read but not yet consumed
    uint8_t *window;
} Source;

// "-" is standard input. `path` must outlive the source. The error names the cause alone.
bool source_open(Source *source, const char *path, Error *error);
void source_close(Source *source);

// In place of closing one that has only been peeked at: the next source_open of its path gets it as it is, so nothing
// of a pipe is lost. Only one is kept, and no other thread may be opening files.
void source_hand_back(Source *source);

// A source that behaves as a regular file holding a copy of `bytes`. Call source_close whatever the result.
bool source_open_memory(Source *source, const char *name, const Buffer *bytes, Error *error);

// Whether standard input is a terminal, /dev/null or closed, and so nothing that a user has piped or redirected.
bool source_stdin_is_device(void);

// The name that messages give to `path`.
const char *source_name(const char *path);

// False for a bare word that names no file, which is more likely the mistyped name of something built in.
bool source_may_be_path(const char *text);

// Waits for `wanted` bytes (at most SOURCE_WINDOW) and returns how many are there: fewer only at the end, maybe more.
// *bytes is valid until the next call.
size_t source_peek(Source *source, size_t wanted, const uint8_t **bytes);
bool source_starts_with(Source *source, const void *prefix, size_t size);

// Consumes bytes that source_peek has shown.
static inline void source_consume(Source *source, size_t size) {
    source->at += size;
}

// The next byte, or -1.
int source_byte(Source *source);

// Returns the count read, which is short only at the end.
size_t source_read(Source *source, void *to, size_t size);

// Appends up to `size` bytes. The buffer grows with what arrives, so a false length takes no memory.
bool source_append(Source *source, Buffer *buffer, size_t size, Error *error);

// Fails if a read has failed.
bool source_check(const Source *source, Error *error);

// Appends a whole file; one over `limit` bytes is refused. The error names the file.
bool source_load(const char *path, size_t limit, Buffer *bytes, Error *error);

// Between these, the paths that this thread tries to open are listed, each ended by a zero byte. The caller frees them.
void source_begin_listing(void);
Buffer source_end_listing(void);

// Counts a file among the run's inputs. source_newest_input also knows of those that have been opened.
void source_note_input(const char *path);

// Whether a path leads, by whatever links, to a file that has been counted so.
bool source_is_input(const char *path);

// Frees what that has noted.
void source_forget_inputs(void);

// Whether an input, which may be "-", is this file.
bool source_is_file(const char *path, const char *file);

// When the most recently changed of the files that have been opened so far was changed, in nanoseconds since 1970.
int64_t source_newest_input(void);

static inline int64_t source_nanoseconds(struct timespec time) {
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}
