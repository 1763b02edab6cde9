#include "codec/audio_read.h"

#include "audio/resampler.h"
#include "base/maths.h"
#include "base/text.h"
#include "codec/audio_format.h"
#include "codec/audio_memory.h"
#include "io/source.h"

#include <unistd.h>

enum { BLOCK_SAMPLES = 8192 };
#define UNKNOWN_SIZE 0x7e000000u // a program that writes to a pipe puts about 2 or 4 GB in the header
#define MAX_PIPED_BYTES ((size_t)4 << 30)
#define MAX_LEVEL 1e6f // times full scale: float files may be far over 1, but sums of squares must stay finite

static void mix_down(float *samples, size_t length, int channels) {
    for (size_t i = 0; i < length; i++) {
        float sum = 0;
        for (int c = 0; c < channels; c++)
            sum += samples[i * (size_t)channels + (size_t)c];
        samples[i] = isfinite(sum) ? clampf(sum / (float)channels, -MAX_LEVEL, MAX_LEVEL) : 0;
    }
}

typedef struct {
    SNDFILE *file;
    SF_INFO info;
    off_t size; // bytes
} Recording;

// libsndfile shortens a WAV or an AIFF to what is there without complaint, but keeps the size that the header gave.
static bool is_cut_short(const Recording *recording, double frames_read) {
    int type = recording->info.format & SF_FORMAT_TYPEMASK;
    if (type == SF_FORMAT_FLAC)
        return recording->info.frames != SF_COUNT_MAX && frames_read < (double)recording->info.frames;
    SF_CHUNK_INFO chunk = type == SF_FORMAT_AIFF ? (SF_CHUNK_INFO){"SSND", 4} : (SF_CHUNK_INFO){"data", 4};
    SF_CHUNK_ITERATOR *samples = sf_get_chunk_iterator(recording->file, &chunk);
    return samples && sf_get_chunk_size(samples, &chunk) == SF_ERR_NO_ERROR && chunk.datalen < UNKNOWN_SIZE &&
           chunk.datalen > recording->size;
}

// The header's length is never trusted with memory: a piped WAV claims billions of samples.
static bool decode(const Recording *recording, AudioRules rules, Sound *sound, Error *error) {
    const SF_INFO *info = &recording->info;
    float block[BLOCK_SAMPLES];
    Resampler resampler;
    double limit = rules.max_seconds * info->samplerate, total = 0;
    bool too_long = info->frames != SF_COUNT_MAX && (double)info->frames > limit, damaged = false;
    bool ok = resampler_open(&resampler, info->samplerate, sound, error);
    for (sf_count_t got = 1; ok && !too_long && !damaged && got > 0;) {
        got = sf_readf_float(recording->file, block, BLOCK_SAMPLES / info->channels);
        total += (double)got;
        too_long = total > limit;
        damaged = sf_error(recording->file);
        mix_down(block, (size_t)got, info->channels);
        ok = got == 0 || resampler_feed(&resampler, block, (size_t)got, error);
    }
    if (ok && too_long)
        ok = FAIL(error, "longer than the limit of %g minutes", rules.max_seconds / 60);
    else if (ok && !rules.lenient && (damaged || is_cut_short(recording, total)))
        ok = FAIL_BECAUSE(error, CAUSE_DAMAGED_INPUT, "damaged or truncated audio after %.2f s",
                          total / info->samplerate);
    else if (ok && total == 0)
        ok = FAIL(error, "empty audio: there are no samples");
    ok = ok && resampler_feed(&resampler, NULL, 0, error);
    resampler_close(&resampler);
    return ok;
}

static SNDFILE *open_source(Source *source, AudioMemory *memory, Recording *recording, Error *error) {
    if (source->is_regular && !source->is_stdin && (recording->size = lseek(source->fd, 0, SEEK_END)) > 0) {
        lseek(source->fd, 0, SEEK_SET);
        return audio_open(NULL, dup(source->fd), SFM_READ, &recording->info, error);
    }
    Buffer *bytes = memory->bytes;
    bool ok = source_append(source, bytes, MAX_PIPED_BYTES, error) && source_check(source, error) &&
              (bytes->size > 0 || FAIL(error, "empty input")) &&
              (bytes->size < MAX_PIPED_BYTES || FAIL(error, "over the limit of 4 GiB for a pipe; name a file"));
    recording->size = (off_t)bytes->size;
    return ok ? audio_open(memory, -1, SFM_READ, &recording->info, error) : NULL;
}

// With no `sound`, it only opens the file.
static bool read_path(const char *path, AudioRules rules, Sound *sound, Error *error) {
    Source source;
    if (!source_open(&source, path, error))
        return false;
    Buffer bytes = {0};
    AudioMemory memory = {.bytes = &bytes};
    Recording recording = {0};
    recording.file = open_source(&source, &memory, &recording, error);
    bool ok = recording.file && (!sound || decode(&recording, rules, sound, error));
    if (recording.file)
        sf_close(recording.file);
    buffer_free(&bytes);
    source_close(&source);
    return ok;
}

bool audio_read(const char *path, AudioRules rules, Sound *sound, Error *error) {
    return read_path(path, rules, sound, error) || FAIL_IN(error, "%s", source_name(path));
}

bool audio_recognise(const char *path) {
    Error ignored;
    return audio_format_by_extension(text_extension(path)) || read_path(path, (AudioRules){0}, NULL, &ignored);
}
