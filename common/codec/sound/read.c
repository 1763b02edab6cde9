#include "codec/sound/read.h"

#include "audio/resampler.h"
#include "base/log.h"
#include "base/maths.h"
#include "base/text.h"
#include "codec/sound/format.h"
#include "codec/sound/memory.h"
#include "codec/sound/recording.h"
#include "io/spool.h"

#include <string.h>
#include <unistd.h>

enum { ALL_CHANNELS = -1, MAX_CHANNELS = 1024, FIRST_PIPED_BYTES = 1 << 22 };
#define MAX_PIPED_BYTES ((off_t)4 << 30)
#define MAX_LEVEL 1e6f // times full scale: float files may be far over 1, but sums of squares must stay finite

// A mix with less than this share of the loudest channel's energy has cancelled itself out.
static const double CANCELLED_SHARE = 0.01;

typedef struct {
    int channel; // that is taken, or ALL_CHANNELS
    double energies[MAX_CHANNELS], mixed_energy;
} Mixdown;

static void mix_down(Mixdown *mix, float *samples, size_t length, int channels) {
    for (size_t i = 0; i < length; i++) {
        const float *frame = samples + i * (size_t)channels;
        float sum = 0;
        for (int c = 0; c < channels; c++) {
            sum += frame[c];
            mix->energies[c] += isfinite(frame[c]) ? (double)frame[c] * frame[c] : 0;
        }
        float mixed = mix->channel == ALL_CHANNELS ? sum / (float)channels : frame[mix->channel];
        samples[i] = isfinite(mixed) ? clampf(mixed, -MAX_LEVEL, MAX_LEVEL) : 0;
        mix->mixed_energy += (double)samples[i] * samples[i];
    }
}

static bool refuse_length(AudioRules rules, Error *error) {
    return FAIL(error, "longer than the limit of %g minutes", rules.max_seconds / 60);
}

static bool claims_too_much(const SF_INFO *info, AudioRules rules) {
    return info->frames != SF_COUNT_MAX && (double)info->frames > rules.max_seconds * info->samplerate;
}

// The header's length is never trusted with memory.
static bool feed_blocks(Recording *recording, AudioRules rules, Mixdown *mix, Resampler *resampler, Error *error) {
    const SF_INFO *info = &recording->info;
    double total = 0;
    for (;;) {
        if (!recording_read_block(recording, error))
            return false;
        size_t length = sound_length(&recording->block);
        if (length == 0)
            break;
        total += (double)length;
        if (total > rules.max_seconds * info->samplerate)
            return refuse_length(rules, error);
        mix_down(mix, sound_samples(&recording->block), length, info->channels);
        if (!resampler_feed(resampler, sound_samples(&recording->block), length, error))
            return false;
    }
    return recording_check_end(recording, rules.lenient, error) && resampler_feed(resampler, NULL, 0, error);
}

static bool decode(int fd, AudioRules rules, Mixdown *mix, Sound *sound, Error *error) {
    Recording recording;
    bool ok = recording_open(&recording, fd, rules.lenient, error);
    if (ok && claims_too_much(&recording.info, rules))
        ok = refuse_length(rules, error);
    if (ok) {
        Resampler resampler;
        ok = resampler_open(&resampler, recording.info.samplerate, sound, error) &&
             feed_blocks(&recording, rules, mix, &resampler, error);
        resampler_close(&resampler);
    }
    recording_close(&recording);
    return ok;
}

static bool decode_audibly(int fd, const char *name, AudioRules rules, Sound *sound, Error *error) {
    Mixdown mix = {ALL_CHANNELS};
    size_t size_before = sound->samples.size;
    if (!decode(fd, rules, &mix, sound, error))
        return false;
    int loudest = 0, sounding = 0;
    for (int c = 0; c < MAX_CHANNELS; c++)
        loudest = mix.energies[c] > mix.energies[loudest] ? c : loudest;
    for (int c = 0; c < MAX_CHANNELS; c++)
        sounding += mix.energies[c] > mix.energies[loudest] / 4;
    if (sounding < 2 || mix.mixed_energy >= CANCELLED_SHARE * mix.energies[loudest])
        return true;
    log_note("%s: its channels cancel each other, as when one is inverted, so channel %d is used alone", name,
             loudest + 1);
    sound->samples.size = size_before;
    return decode(fd, rules, &(Mixdown){loudest}, sound, error);
}

// Whether the part of a pipe that has arrived is too long already. FLAC on a pipe states no length, but can be sought.
static bool is_too_long_so_far(int fd, AudioRules rules) {
    SF_INFO info = {0};
    Error ignored;
    lseek(fd, 0, SEEK_SET);
    SNDFILE *file = audio_open(NULL, dup(fd), SFM_READ, &info, &ignored);
    bool is_too_long = file && claims_too_much(&info, rules);
    if (file && info.frames == SF_COUNT_MAX)
        is_too_long = sf_seek(file, (sf_count_t)(rules.max_seconds * info.samplerate) + 1, SEEK_SET) > 0;
    if (file)
        sf_close(file);
    lseek(fd, 0, SEEK_END);
    return is_too_long;
}

// Neither library reads every format from a pipe, so it is copied to a file, and measured as that grows.
static bool spool_pipe(int fd, Source *source, AudioRules rules, Error *error) {
    for (off_t size = 0; size < MAX_PIPED_BYTES; size = lseek(fd, 0, SEEK_END)) {
        bool ended;
        if (!spool_fill(fd, source, FIRST_PIPED_BYTES + size / 4, &ended, error))
            return false;
        if (ended)
            return true;
        if (is_too_long_so_far(fd, rules))
            return refuse_length(rules, error);
    }
    return FAIL(error, "over the limit of 4 GiB for a pipe; name a file");
}

static bool read_source(Source *source, AudioRules rules, Sound *sound, Error *error) {
    const uint8_t *bytes;
    if (source_peek(source, 1, &bytes) == 0)
        return source_check(source, error) && FAIL(error, "empty input");
    if (source->is_regular && !source->is_stdin)
        return decode_audibly(source->fd, source->name, rules, sound, error);
    int fd = spool_create(error);
    if (fd < 0)
        return false;
    bool ok = spool_pipe(fd, source, rules, error) && decode_audibly(fd, source->name, rules, sound, error);
    close(fd);
    return ok;
}

bool audio_read(const char *path, AudioRules rules, Sound *sound, Error *error) {
    Source source;
    bool ok = source_open(&source, path, error) && read_source(&source, rules, sound, error);
    source_close(&source);
    return ok || FAIL_IN(error, "%s", source_name(path));
}

bool audio_recognise(const char *path) {
    if (audio_format_by_extension(text_extension(path)))
        return true;
    Source source;
    Recording recording = {0};
    Error ignored;
    bool opens = source_open(&source, path, &ignored) && recording_open(&recording, source.fd, true, &ignored);
    recording_close(&recording);
    source_close(&source);
    return opens;
}
