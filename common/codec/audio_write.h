// Makes audio files in memory: 16-bit WAV, FLAC and AIFF with exact headers, and Ogg Vorbis. The same sound gives the
// same bytes.
#pragma once
#include "audio/sound.h"

typedef enum { AUDIO_WAV, AUDIO_FLAC, AUDIO_OGG, AUDIO_AIFF, AUDIO_FORMAT_COUNT } AudioFormat;

// NULL-terminated; these are the extensions too.
extern const char *const audio_format_names[];

// Fills an empty buffer with the sound, resampled to `rate`. A sample is scaled by 32768, rounded and clamped.
bool audio_write(const Sound *sound, AudioFormat format, int rate, Buffer *out, Error *error);
