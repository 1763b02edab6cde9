// A video's picture on its way to the output as it was coded.
#pragma once
#include "modules/av/demuxer.h"
#include "modules/av/muxer.h"

// picture_copy_close takes a zeroed one too.
typedef struct {
    Demuxer *file;
    Tap *tap;
    AVStream *stream;
    AVPacket *next;       // read, and not yet due
    int64_t head_start;   // by which every packet is decoded earlier than its file says
    int64_t packets_left; // up to the last that is shown
} PictureCopy;

bool picture_copy_open(PictureCopy *copy, Muxer *muxer, const CarriedTracks *carried, Error *error);
void picture_copy_close(PictureCopy *copy);

// Writes the packets that are decoded before a time.
bool picture_copy_write(PictureCopy *copy, Muxer *muxer, double until, Error *error);
