// Makes audio files in memory: 16-bit WAV, FLAC and AIFF with exact headers, and Ogg Vorbis. The same sound gives the
// same bytes.
#pragma once
#include "audio/sound.h"
#include "codec/sound/format.h"

// Fills an empty buffer with the sound, resampled to `rate`. A sample is scaled by 32768, rounded and clamped.
// A loop must be at that rate already; as WAV it gets loop points.
bool audio_write(const Sound *sound, const AudioFormat *format, int rate, Buffer *out, Error *error);
