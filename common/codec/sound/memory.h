// A Buffer as a seekable file for libsndfile, which cannot write exact headers to a pipe.
#pragma once
#include "base/buffer.h"

#include <sndfile.h>

typedef struct {
    Buffer *bytes;
    sf_count_t at;
    bool out_of_memory;

    // The file's first bytes may have left the buffer. What is written over them goes to a descriptor, in which they
    // begin at `sent_origin`, or is dropped if that is negative.
    sf_count_t sent;
    int sent_fd;
    sf_count_t sent_origin;
    int failure; // of such a write, as errno
} AudioMemory;

// As sf_open and sf_open_fd, from any thread; the error says why they failed. With no `memory` it reads
// `fd`, and closes that in the end.
SNDFILE *audio_open(AudioMemory *memory, int fd, int mode, SF_INFO *info, Error *error);

// As sf_open_virtual for reading, from any thread.
SNDFILE *audio_open_virtual(SF_VIRTUAL_IO *calls, void *context, SF_INFO *info);
