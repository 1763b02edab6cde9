// Sound files as streams, whose memory does not grow with their length. Programs that link no sound library find this
// in the sound module.
#pragma once
#include "audio/resampler.h"
#include "codec/sound/format.h"
#include "io/sink.h"
#include "io/source.h"

typedef struct SoundInput SoundInput;
typedef struct AudioWriter AudioWriter;

typedef struct {
    const AudioFormat *format;
    int rate, channels;
    int bits; // 16 or 24, where the format has a choice
} AudioShape;

// Errors name the file.
typedef struct {
    // Takes over the source. A pipe is first copied to a temporary file if it must be read twice, or is of a format
    // that cannot be read as it comes.
    SoundInput *(*open)(Source *source, bool lenient, bool must_rewind, Error *error);
    // The next samples, which stay until the next call, with their rate and channels. There are none at the end.
    const Sound *(*read)(SoundInput *input, Error *error);
    bool (*rewind)(SoundInput *input, Error *error);
    void (*close)(SoundInput *input);
    bool (*recognise)(const char *path); // see audio_recognise

    // See codec/sound/write.h.
    AudioWriter *(*begin_writing)(AudioShape shape, Sink *sink, Error *error);
    bool (*write)(AudioWriter *writer, const Sound *sound, Error *error);
    bool (*end_writing)(AudioWriter *writer, bool keep, Error *error);

    // See audio/resampler.h.
    bool (*open_resampler)(Resampler *resampler, int rate, Sound *out, Error *error);
    bool (*resample)(Resampler *resampler, const float *samples, size_t length, Error *error);
    void (*close_resampler)(Resampler *resampler);

    // Makes `read` wait for no more than this part of a second.
    void (*read_in_parts)(SoundInput *input, int parts);
} SoundStreams;

// The av module's "sound_file_encoder", for AUDIO_BY_LIBAV. Its calls are as those above.
typedef struct {
    struct EncodedSound *(*begin)(AudioShape shape, Sink *sink, Error *error);
    bool (*write)(struct EncodedSound *file, const Sound *sound, Error *error);
    bool (*end)(struct EncodedSound *file, bool keep, Error *error);
} SoundFileEncoder;
