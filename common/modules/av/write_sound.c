#include "base/memory.h"
#include "base/shared.h"
#include "codec/sound_stream.h"
#include "modules/av/sound_encoder.h"

typedef struct EncodedSound {
    Format format;
    ImageOutput output; // its sink is a copy of the caller's
    Muxer muxer;
    SoundEncoder encoder;
} EncodedSound;

static bool end(EncodedSound *file, bool keep, Error *error) {
    keep = keep && sound_encoder_write(&file->encoder, &file->muxer, NULL, error) && muxer_end(&file->muxer, error);
    sound_encoder_close(&file->encoder);
    muxer_close(&file->muxer);
    free(file);
    return keep;
}

static EncodedSound *begin(AudioShape shape, Sink *sink, Error *error) {
    EncodedSound *file = memory_zeroed(1, sizeof *file, error);
    if (!file)
        return NULL;
    file->format = (Format){shape.format->name, shape.format->name, .container = shape.format->container};
    file->output.sink = *sink;
    file->output.format = &file->format;
    SoundPiece first = {.samples = {shape.rate, shape.channels}};
    if (muxer_open(&file->muxer, &file->output, error) &&
        sound_encoder_open(&file->encoder, &file->muxer, &first, 0, error) &&
        muxer_begin(&file->muxer, &(WriteOptions){0}, error))
        return file;
    end(file, false, error);
    return NULL;
}

static bool write_samples(EncodedSound *file, const Sound *sound, Error *error) {
    return sound_encoder_write(&file->encoder, &file->muxer, &(SoundPiece){.samples = *sound}, error);
}

PROCESS_WIDE const SoundFileEncoder sound_file_encoder = {begin, write_samples, end};
