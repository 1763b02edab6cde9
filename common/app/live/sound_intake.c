#include "app/live/sound_intake.h"

#include "base/clock.h"
#include "media/recording_clip.h"

enum { BLOCKS_A_SECOND = 200 };

// A song that is sent as fast as it decodes is held to the clock, but with room for a recorder's own.
static const double MOST_LEAD_SECONDS = 0.05, HASTE = 1.001;

typedef struct {
    SoundIntake *intake;
    const SoundStreams *streams;
    SoundInput *input;
    Resampler resampler;
    Sound stereo, converted;
} Hearing;

static bool open_input(Hearing *hearing, Error *error) {
    const char *path = hearing->intake->path;
    Source source;
    hearing->streams = recording_streams(error);
    if (!hearing->streams)
        return false;
    if (!source_open(&source, path, error))
        return FAIL_IN(error, "%s", source_name(path));
    if (!source_starts_with(&source, "RIFF", 4) && !source_starts_with(&source, "fLaC", 4)) {
        source_close(&source);
        return FAIL(error, "%s: only WAV and FLAC can be heard as they arrive", source_name(path));
    }
    hearing->input = hearing->streams->open(&source, true, false, error);
    if (hearing->input)
        hearing->streams->read_in_parts(hearing->input, BLOCKS_A_SECOND);
    return hearing->input;
}

// Further channels go left and right in turn.
static bool make_stereo(Sound *stereo, const Sound *block, Error *error) {
    size_t length = sound_length(block), channels = (size_t)block->channels;
    size_t parts = channels == 1 ? 2 : channels, each_side = (parts + 1) / 2;
    sound_restart(stereo, &(Sound){block->rate, SOUND_INTAKE_CHANNELS});
    float *to = sound_extend(stereo, length, error);
    for (size_t n = 0; to && n < length; n++) {
        for (size_t part = 0; part < parts; part++) {
            float sample = sound_samples(block)[n * channels + part % channels];
            to[2 * n + part % 2] += isfinite(sample) ? sample / (float)each_side : 0;
        }
    }
    return to;
}

static bool pass_on(Hearing *hearing, const Sound *block, Error *error) {
    if (!hearing->resampler.out &&
        !hearing->streams->open_resampler(&hearing->resampler, block->rate, &hearing->converted, error))
        return false;
    hearing->converted.samples.size = 0;
    if (!make_stereo(&hearing->stereo, block, error) ||
        !hearing->streams->resample(&hearing->resampler, sound_samples(&hearing->stereo), sound_length(block), error))
        return false;
    inbox_put_sound(hearing->intake->inbox, &hearing->converted);
    return true;
}

// What has piled up while we were held up is behind the clock, and so is taken at once.
static bool hear(Hearing *hearing, Error *error) {
    double due = clock_seconds() - MOST_LEAD_SECONDS;
    while (!hearing->intake->thread.must_end) {
        const Sound *block = hearing->streams->read(hearing->input, error);
        if (!block || sound_length(block) == 0)
            return block;
        if (!pass_on(hearing, block, error))
            return false;
        due += sound_seconds(block) / HASTE;
        clock_wait_until(due);
    }
    return true;
}

// So that the followers fall.
static bool send_silence(Hearing *hearing, Error *error) {
    hearing->converted.samples.size = 0;
    if (!sound_pad(&hearing->converted, SOUND_INTAKE_RATE / BLOCKS_A_SECOND, error))
        return false;
    for (double due = clock_seconds(); !hearing->intake->thread.must_end;) {
        inbox_put_sound(hearing->intake->inbox, &hearing->converted);
        due += 1.0 / BLOCKS_A_SECOND;
        clock_wait_until(due);
    }
    return true;
}

static void run(void *context) {
    SoundIntake *intake = context;
    Hearing hearing = {intake, .converted = {SOUND_INTAKE_RATE, SOUND_INTAKE_CHANNELS}};
    Error error;
    bool ok = open_input(&hearing, &error) && hear(&hearing, &error);
    if (ok && !intake->ends_run)
        ok = send_silence(&hearing, &error);
    inbox_end(intake->inbox, ok ? NULL : &error);
    if (hearing.input) {
        hearing.streams->close(hearing.input);
        hearing.streams->close_resampler(&hearing.resampler);
    }
    sound_free(&hearing.stereo);
    sound_free(&hearing.converted);
}

bool sound_intake_start(SoundIntake *intake, Error *error) {
    return live_thread_start(&intake->thread, run, intake, error);
}

void sound_intake_end(SoundIntake *intake) {
    live_thread_end(&intake->thread);
}
