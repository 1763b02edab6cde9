// A container on its way to a sink.
#pragma once
#include "codec/format.h"
#include "modules/av/libav.h"

// It must not be moved.
typedef struct {
    Sink *sink;
    AvFile file;
    bool is_spooled;  // the sink cannot be sought, so the file is made elsewhere and copied to it
    bool interleaves; // else packets go out as they come
    AVFormatContext *context;
    AVPacket *packet; // for the encoders' use
} Muxer;

// Fills a zeroed muxer. Call muxer_close whatever the result.
bool muxer_open(Muxer *muxer, ImageOutput *output, Error *error);
void muxer_close(Muxer *muxer);

// Gives an encoder a stream, and opens it. It takes the options.
AVStream *muxer_add_encoder(Muxer *muxer, AVCodecContext *encoder, AVDictionary *options, Error *error);

// Once the streams are there.
bool muxer_begin(Muxer *muxer, const WriteOptions *options, Error *error);

// Takes muxer->packet, whose times are in `time_base`.
bool muxer_write(Muxer *muxer, const AVStream *stream, AVRational time_base, Error *error);

bool muxer_end(Muxer *muxer, Error *error);

// NULL, with a message that names it, if it is not installed.
AVCodecContext *muxer_new_encoder(const char *name, Error *error);

// Whether a container will take a stream's packets, found by writing one to memory. `first` may be empty, and is
// changed.
bool muxer_takes(const char *container, const AVStream *from, AVPacket *first);
