// The frames of one stream of a container, picture or sound.
#pragma once
#include "modules/av/demuxer.h"

typedef struct {
    Demuxer *demuxer;
    Tap *tap;
    AVStream *stream;
    AVCodecContext *codec;
    AVPacket *packet;
    double settles_at; // faults before this time come of starting in the middle, and are passed over
    double latest;     // the time of the last frame; -INFINITY before the first
    bool has_entered;  // a key frame has been sent since it was opened or moved

    double sample_seconds; // see ReadOptions
    double next_sample;    // the earliest time for it
    int sample_left;       // packets
} StreamDecoder;

// Fills a zeroed decoder. Call decoder_close whatever the result.
bool decoder_open(StreamDecoder *decoder, Demuxer *demuxer, Tap *tap, Error *error);
void decoder_close(StreamDecoder *decoder);

// Returns as demuxer_next does. The frame's pts is its time, or AV_NOPTS_VALUE.
int decoder_next(StreamDecoder *decoder, double needed_until, AVFrame *frame);

// Passes over what it can of the frames before a time. Returns whether it did.
bool decoder_seek(StreamDecoder *decoder, double seconds);

// Opens a codec for a stream's parameters, or names the one that is missing.
AVCodecContext *decoder_open_codec(const AVStream *stream, bool lenient, Error *error);
