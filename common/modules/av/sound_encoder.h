// The sound stream of an output: packets that are copied, or samples that are encoded.
#pragma once
#include "modules/av/muxer.h"

#include <libswresample/swresample.h>

// A zeroed one writes nothing.
typedef struct {
    AVStream *stream;
    AVRational copied_time_base;
    AVCodecContext *encoder; // NULL when copying
    SwrContext *converter;
    int64_t encoded; // samples
} SoundEncoder;

// Adds the stream, if the first frame's piece has sound. `bits` is as WriteOptions.sound_bits. Call sound_encoder_close
// whatever the result.
bool sound_encoder_open(SoundEncoder *sound, Muxer *muxer, const SoundPiece *first, int bits, Error *error);
void sound_encoder_close(SoundEncoder *sound);

// `piece` is NULL at the end.
bool sound_encoder_write(SoundEncoder *sound, Muxer *muxer, const SoundPiece *piece, Error *error);
