// The times and sizes of a file's frames, as far as it has been read. Frames that are alike share an entry, so a
// steady stream takes no more memory as it goes on.
#pragma once
#include "codec/reader.h"

typedef struct FrameRun FrameRun;

// A zeroed one is empty.
typedef struct {
    FrameRun *runs;
    int run_count;
    int count; // of frames
} FrameIndex;

// Adds the next frame. `unstated_seconds` is how long it lasts if its file does not say.
bool frame_index_add(FrameIndex *index, const Packet *packet, double unstated_seconds, Error *error);

// The number, the times and the size of a frame that has been added.
FrameInfo frame_index_info(const FrameIndex *index, int number);

// For a live pipe, whose every frame may last differently: all but the latest are then taken to be like the first.
void frame_index_forget_old(FrameIndex *index);

void frame_index_free(FrameIndex *index);
