// A list of input files as one stream of frames. Errors name the file.
#pragma once
#include "base/option.h"
#include "codec/image_read.h"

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

// Counts the frames of a feed that has not been read, by passing over them. Gives 0 if one of the files is a pipe.
bool feed_count(const Feed *feed, int *count, Error *error);

void feed_close(Feed *feed);
