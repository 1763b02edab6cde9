#include "codec/audio_read.h"

#include "audio/resampler.h"
#include "base/maths.h"
#include "base/text.h"
#include "codec/audio_memory.h"
#include "io/source.h"

#include <unistd.h>

enum { BLOCK_SAMPLES = 8192 };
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

// The header's length is never trusted with memory: a piped WAV claims billions of samples.
static bool decode(SNDFILE *file, const SF_INFO *info, double max_seconds, Sound *sound, Error *error) {
    float block[BLOCK_SAMPLES];
    Resampler resampler;
    double limit = max_seconds * info->samplerate, total = 0;
    bool too_long = info->frames != SF_COUNT_MAX && (double)info->frames > limit;
    bool ok = resampler_open(&resampler, info->samplerate, sound, error);
    for (sf_count_t got; ok && !too_long && (got = sf_readf_float(file, block, BLOCK_SAMPLES / info->channels)) > 0;) {
        total += (double)got;
        too_long = total > limit;
        mix_down(block, (size_t)got, info->channels);
        ok = sf_error(file) ? FAIL(error, "damaged or truncated audio: %s", sf_strerror(file))
                            : resampler_feed(&resampler, block, (size_t)got, error);
    }
    bool length_is_exact = (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC && info->frames != SF_COUNT_MAX;
    if (ok && too_long)
        ok = FAIL(error, "longer than the limit of %g minutes", max_seconds / 60);
    else if (ok && (sf_error(file) || (length_is_exact && total < (double)info->frames)))
        ok = FAIL(error, "damaged or truncated audio after %.2f s", total / info->samplerate);
    else if (ok && total == 0)
        ok = FAIL(error, "empty audio: there are no samples");
    ok = ok && resampler_feed(&resampler, NULL, 0, error);
    resampler_close(&resampler);
    return ok;
}

static SNDFILE *open_source(Source *source, AudioMemory *memory, SF_INFO *info, Error *error) {
    if (source->is_regular && !source->is_stdin && lseek(source->fd, 0, SEEK_END) > 0) {
        lseek(source->fd, 0, SEEK_SET);
        return audio_open(NULL, dup(source->fd), SFM_READ, info, error);
    }
    Buffer *bytes = memory->bytes;
    bool ok = source_append(source, bytes, MAX_PIPED_BYTES, error) && source_check(source, error) &&
              (bytes->size > 0 || FAIL(error, "empty input")) &&
              (bytes->size < MAX_PIPED_BYTES || FAIL(error, "over the limit of 4 GiB for a pipe; name a file"));
    return ok ? audio_open(memory, -1, SFM_READ, info, error) : NULL;
}

// With no `sound`, it only opens the file.
static bool read_path(const char *path, double max_seconds, Sound *sound, Error *error) {
    Source source;
    if (!source_open(&source, path, error))
        return false;
    Buffer bytes = {0};
    AudioMemory memory = {.bytes = &bytes};
    SF_INFO info = {0};
    SNDFILE *file = open_source(&source, &memory, &info, error);
    bool ok = file && (!sound || decode(file, &info, max_seconds, sound, error));
    if (file)
        sf_close(file);
    buffer_free(&bytes);
    source_close(&source);
    return ok;
}

bool audio_read(const char *path, double max_seconds, Sound *sound, Error *error) {
    return read_path(path, max_seconds, sound, error) || FAIL_IN(error, "%s", source_name(path));
}

bool audio_recognise(const char *path) {
    static const char *const extensions[] = {"wav", "flac", "ogg", "opus", "mp3", "m4a", "aiff", "aif", "aifc", NULL};
    Error ignored;
    return text_find_name(extensions, text_extension(path)) >= 0 || read_path(path, 0, NULL, &ignored);
}
