// From one of libav's frames to one of ours, in two steps. Keeping the planes in a packet is quick; converting them is
// left to the packet's decoding, which runs in parallel.
#pragma once
#include "codec/reader.h"
#include "modules/av/libav.h"

// How a player shows the frames.
typedef struct {
    Size size;       // with square pixels, before the turn
    int orientation; // as in EXIF
    Size coded;      // frames of this size are first cut to `crop`
    Rect crop;
} ShownShape;

bool planes_keep(const AVFrame *frame, ShownShape shape, Packet *packet, Error *error);

// The same for a glance, with only every fourth row of a large frame. It is not cropped.
bool planes_keep_few_rows(const AVFrame *frame, ShownShape shape, Packet *packet, Error *error);

bool planes_convert(Packet *packet, Error *error);
