// A second stream of frames beside a sequence's own. Its last frame is held when it ends. Frames are shared between
// the threads that use them; only one thread at a time may move the stream.
#pragma once
#include "run/feed.h"

#include <stdatomic.h>

typedef struct {
    Frame frame;
    uint64_t id;
    atomic_int users;
} SideFrame;

typedef struct {
    Feed feed;
    Packet packet;
    SideFrame *current;
    bool follows_time; // for any stream that has timing; without it, only a video does, and the rest go frame by frame
    double end;        // of the last frame read, in seconds; NAN if it goes frame by frame
} SideStream;

// `path` must outlive the stream. Nothing is read yet.
void side_stream_open(SideStream *stream, const char *const *path, ReadOptions options);
void side_stream_close(SideStream *stream);

static inline bool side_stream_is_open(const SideStream *stream) {
    return stream->feed.paths.count > 0;
}

// The frame for an index and a time, which never go back from call to call. NULL on failure; the error names the file.
SideFrame *side_stream_frame(SideStream *stream, int index, double seconds, Error *error);

// Ends the use of a frame, which may be NULL.
void side_frame_release(SideFrame *frame);
