// A list of input files as one stream of frames. Errors name the file.
#pragma once
#include "codec/image_read.h"
#include "param/option.h"

// Set the first two in a zeroed Feed.
typedef struct {
    TextList paths;
    ReadOptions options;
    int opened; // how many of the paths have been
    bool is_open;
    ImageStream stream;
    int frames, frames_of_file; // read so far
} Feed;

// Waits until it is known whether feed_read has a frame, or a fault, to give.
bool feed_more(Feed *feed);

// Sets *got to false at the end.
bool feed_read(Feed *feed, Packet *packet, bool *got, Error *error);

// The path that the last frame came from.
static inline const char *feed_path(const Feed *feed) {
    return feed->paths.items[feed->opened - 1];
}

// Completes the packet that was read last; see image_stream_fetch. Call it before feed_more.
bool feed_fetch(Feed *feed, Packet *packet, Error *error);

// False if one of the files is a pipe.
bool feed_can_be_read_twice(TextList paths);

void feed_close(Feed *feed);
