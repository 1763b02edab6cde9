// Writes sound files: WAV, FLAC, AIFF and Ogg Vorbis by libsndfile, and the others by the av module. The same sound
// gives the same bytes. Errors name the output.
#pragma once
#include "codec/sound_stream.h"

// A stream. Where the sink cannot be sought, WAV and FLAC state no length, and AIFF is held until the end.
AudioWriter *audio_writer_begin(AudioShape shape, Sink *sink, Error *error);
bool audio_writer_add(AudioWriter *writer, const Sound *sound, Error *error);

// Frees it, and first completes the file if `keep` is true. The sink stays open.
bool audio_writer_end(AudioWriter *writer, bool keep, Error *error);

// A whole sound, resampled to the shape's rate, with an exact header. A loop must be at that rate already; as WAV it
// gets loop points.
bool audio_write(const Sound *sound, AudioShape shape, Sink *sink, Error *error);
