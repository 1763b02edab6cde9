// Reading the frames of a file or a pipe, in whatever formats they are. Errors name the cause alone.
#pragma once
#include "codec/format.h"

// Call image_stream_close whatever the result.
bool image_stream_open(ImageStream *stream, const char *path, ReadOptions options, Error *error);
void image_stream_close(ImageStream *stream);

// Waits until it is known whether image_stream_read has a frame, or a fault, to give.
bool image_stream_more(ImageStream *stream);
bool image_stream_read(ImageStream *stream, Packet *packet, Error *error);

// Call it for a packet that is wanted, before reading the next.
bool image_stream_fetch(ImageStream *stream, Packet *packet, Error *error);

bool packet_decode(Packet *packet, Error *error);

// How long a frame shows, by its own word or its stream's rate; `otherwise` if neither says.
static inline double packet_seconds(const Packet *packet, double otherwise) {
    Ratio rate = packet->info.rate;
    if (packet->seconds >= 0)
        return packet->seconds;
    return rate.numerator > 0 ? (double)rate.denominator / rate.numerator : otherwise;
}

// Changes a decoded frame's width so that its pixels are square.
bool packet_square_pixels(Packet *packet, Error *error);
void packet_free(Packet *packet);

// Decodes the first frame of a file. The error names the file.
bool image_load(const char *path, ReadOptions options, Frame *frame, Error *error);
bool image_load_memory(const char *name, const Buffer *bytes, ReadOptions options, Frame *frame, Error *error);
