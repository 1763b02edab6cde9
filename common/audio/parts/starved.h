// A transform codec with too few bits, whose stream may be damaged too. Each frame keeps only its strongest partials,
// coarsely, so the weak ones flicker in and out; a bad packet repeats, shifts or misjudges the spectrum.
#pragma once
#include "audio/fft.h"
#include "audio/parts/block.h"

typedef enum { PACKET_GOOD, PACKET_LOST, PACKET_SHIFTED, PACKET_MISSCALED, PACKET_STATES } PacketState;

typedef struct {
    float input[FFT_MAX_SIZE], output[FFT_MAX_SIZE];
    FftValue good[FFT_MAX_SIZE / 2]; // the last spectrum that arrived
} StarvedChannel;

typedef struct {
    FftPlan plan;
    float window[FFT_MAX_SIZE];
    int delay, filled; // samples; of the next hop
    PacketState packet;
    int bad_frames; // that are left
    uint64_t fault; // the seed of what is wrong with them
    StarvedChannel channels[];
} StarvedCodec;

// Release it with free().
StarvedCodec *starved_codec_new(const Block *block, Error *error);
void starved_codec_run(StarvedCodec *codec, Block *block);
