// The picture stream of an output.
#pragma once
#include "modules/av/muxer.h"

#include <libswscale/swscale.h>

enum { ENCODER_MOST_DELAYED = 512 };

typedef struct PictureCodec PictureCodec;

typedef struct {
    const PictureCodec *codec;
    AVStream *stream;
    AVCodecContext *encoder;
    int channels;  // 4 if there is alpha, which is settled at the first frame
    Frame matched; // a later frame with those channels
    struct SwsContext *scaler;
    AVFrame *frame;
    Ticks clock;
    int64_t next_time;
    int frames;
    struct {
        int64_t time, duration;
    } sent[ENCODER_MOST_DELAYED]; // encoders give a packet its time, and not all its duration
} PictureEncoder;

// The part of the work that can run in parallel.
bool picture_encoder_prepare(Frame *frame, Encoding *encoding, Error *error);

// Fills a zeroed encoder. Call picture_encoder_close whatever the result.
bool picture_encoder_open(PictureEncoder *pictures, Muxer *muxer, const Frame *first, const WriteOptions *settings,
                          Error *error);
void picture_encoder_close(PictureEncoder *pictures);

// `frame` is NULL at the end.
bool picture_encoder_write(PictureEncoder *pictures, Muxer *muxer, const Frame *frame, const Encoding *encoding,
                           Error *error);
