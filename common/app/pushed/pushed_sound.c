#include "app/pushed/pushed_sound.h"

#include <string.h>

enum {
    STEPS_A_SECOND = 50, // at which sweeps move, as in a sound file
    HEARD_AT_ONCE = 256,
    TRIAL_SPAN = 97, // samples; prime, so that the spans end everywhere in the stages' own blocks
    TRIAL_SPANS = 128,
    SLACK_FOR_A_STAGE = 320, // samples by which one may read further ahead than it did in the trial
    NOMINAL_SIDE = 64,
    BAR_BEATS = 4,
    COUNTED_BEATS = 1 << 30,
};

static const float STRONG_HIT = 0.5f, INTENSITY_SECONDS = 2;
static const float SHORTEST_BEAT_SECONDS = 0.3f, USUAL_BEAT_SECONDS = 0.5f, LONGEST_BEAT_SECONDS = 1,
                   OLDEST_BEAT_SECONDS = 60;

typedef struct {
    Clip clip;
    Sound held;
    int64_t first;    // the place of those samples
    int64_t furthest; // that has been asked for
    Music music;
} BlockClip;

static int64_t step_start(int64_t step, int rate) {
    return step * rate / STEPS_A_SECOND;
}

// The picture stages are described and never drawn, so the frames have some size, and a subject.
static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    (void)error;
    const BlockClip *self = (BlockClip *)clip;
    Ratio rate = {self->held.rate, 1};
    Ticks time = ticks_of_index(step_start(index, rate.numerator), rate);
    *exists = true;
    *info = (FrameInfo){.index = index,
                        .time = time,
                        .duration = ticks_of_index(step_start(index + INT64_C(1), rate.numerator), rate) - time,
                        .input_time = time,
                        .size = {NOMINAL_SIDE, NOMINAL_SIDE},
                        .has_music = true,
                        .music = self->music,
                        .subject = subject_at(0.5, 0.5)};
    info->subject.is_known = true;
    return true;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    (void)clip;
    (void)needs;
    error_set(error, ERROR_FAILURE, "frame %d of a sound has no picture", index);
    return NULL;
}

static bool open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    (void)use;
    (void)error;
    const Sound *held = &((BlockClip *)clip)->held;
    *format = (SoundFormat){held->rate, held->channels};
    return true;
}

static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    BlockClip *self = (BlockClip *)clip;
    int64_t first = ticks_in_units(span.start, sound->rate), end = first + (int64_t)span.length;
    size_t length = sound_length(sound) + span.length;
    self->furthest = end > self->furthest ? end : self->furthest;
    if (first >= self->first &&
        !sound_append_part(sound, &self->held, (size_t)(first - self->first), span.length, error))
        return false;
    return sound_pad(sound, length, error);
}

static void close_blocks(Clip *clip) {
    sound_free(&((BlockClip *)clip)->held);
}

void pushed_sound_release(PushedSound *pushed) {
    clip_release(pushed->result);
    clip_release(pushed->source);
    pushed->source = pushed->result = NULL;
    sound_free(&pushed->treated);
    pushed->treated = (Sound){0};
    pushed->delay = 0;
}

void pushed_sound_go_on(PushedSound *pushed, const PushedSound *before) {
    *pushed = *before;
    pushed->source = pushed->result = NULL;
    pushed->treated = (Sound){0};
}

static bool open_clips(PushedSound *pushed, Chain *chain, double seconds, Error *error) {
    static const ClipKind kind = {describe, request, open_sound, read_sound, .close = close_blocks};
    pushed_sound_release(pushed);
    BlockClip *source = clip_new(&kind, sizeof *source, NULL, error);
    if (!source)
        return false;
    source->clip.can_seek = false;
    source->music.rhythm = pushed->rhythm;
    source->clip.count = (int)fmin(ceil(seconds * STEPS_A_SECOND), INT_MAX);
    source->held = pushed->treated = (Sound){pushed->format.rate, pushed->format.channels};
    source->first = pushed->next_out = pushed->position;
    pushed->source = &source->clip;
    pushed->result = chain_clip(chain, clip_ref(pushed->source), (Subject){0}, error);
    return pushed->result && clip_open_sound(pushed->result, SOUND_FOR_OUTPUT, &(SoundFormat){0}, error);
}

// Appends the stages' next samples to those treated.
static bool pull(PushedSound *pushed, size_t length, Error *error) {
    SoundSpan span = {SOUND_FOR_OUTPUT, ticks_of_index(pushed->next_out, (Ratio){pushed->format.rate, 1}), length};
    pushed->next_out += (int64_t)length;
    return clip_read_sound(pushed->result, span, &pushed->treated, error);
}

// The engine pulls, and an effect that looks ahead would pull what has not been given yet. A trial on silence tells how
// far, and the result is held back by that much.
static bool start(PushedSound *pushed, Chain *chain, double seconds, Error *error) {
    if (!open_clips(pushed, chain, seconds, error))
        return false;
    int64_t ahead = 0;
    for (int i = 0; i < TRIAL_SPANS; i++) {
        if (!pull(pushed, TRIAL_SPAN, error))
            return false;
        int64_t now = ((BlockClip *)pushed->source)->furthest - pushed->next_out;
        ahead = now > ahead ? now : ahead;
    }
    if (!open_clips(pushed, chain, seconds, error))
        return false;
    for (int i = 0; ahead > 0 && i < chain->stage_count; i++)
        ahead += chain->stages[i]->setup.plan.changes_sound ? SLACK_FOR_A_STAGE : 0;
    pushed->delay = (int)ahead;
    return sound_pad(&pushed->treated, (size_t)ahead, error);
}

// A strong hit that is not too soon after the last is a beat.
static void keep_time(PushedSound *pushed, const Music *music, float seconds) {
    Rhythm *rhythm = &pushed->rhythm;
    float hit = music->signals[MUSIC_BEAT];
    rhythm->age = fminf(rhythm->age + seconds, OLDEST_BEAT_SECONDS);
    rhythm->intensity += (music->signals[MUSIC_LEVEL] - rhythm->intensity) * seconds / INTENSITY_SECONDS;
    if (hit < STRONG_HIT || rhythm->age < SHORTEST_BEAT_SECONDS)
        return;
    if (rhythm->age <= LONGEST_BEAT_SECONDS)
        rhythm->period = (rhythm->period + rhythm->age) / 2;
    rhythm->beat = (rhythm->beat + 1) % COUNTED_BEATS;
    rhythm->age = 0;
    pushed->has_new_beat = true;
}

static void keep_loudest(PushedSound *pushed, const float *samples, size_t count) {
    Music music = follower_listen(&pushed->follower, samples, count);
    for (int i = 0; i < MUSIC_SIGNALS; i++)
        pushed->loudest.signals[i] = fmaxf(pushed->loudest.signals[i], music.signals[i]);
    keep_time(pushed, &music, (float)count / FOLLOWER_RATE);
    pushed->loudest.onsets += music.onsets;
    pushed->has_loudest = true;
}

// Straight lines between the samples are enough for the loudness of wide bands, and have no delay.
static void hear(PushedSound *pushed, const float *samples, size_t length) {
    int channels = pushed->format.channels;
    float mono[HEARD_AT_ONCE];
    size_t count = 0;
    for (size_t n = 0; n < length; n++) {
        double sample = 0;
        for (int c = 0; c < channels; c++, samples++)
            sample += isfinite(*samples) ? *samples / (double)channels : 0;
        while (pushed->phase < 1) {
            mono[count++] = (float)lerp(pushed->last_sample, sample, pushed->phase);
            pushed->phase += (double)pushed->format.rate / FOLLOWER_RATE;
            if (count == HEARD_AT_ONCE) {
                keep_loudest(pushed, mono, count);
                count = 0;
            }
        }
        pushed->phase -= 1;
        pushed->last_sample = sample;
    }
    keep_loudest(pushed, mono, count);
}

Music pushed_sound_take_music(PushedSound *pushed) {
    Music music = pushed->has_loudest ? pushed->loudest : pushed->follower.now;
    music.rhythm = pushed->rhythm;
    music.rhythm.age = pushed->has_new_beat ? 0 : music.rhythm.age;
    pushed->loudest = (Music){0};
    pushed->has_loudest = pushed->has_new_beat = false;
    return music;
}

// No span crosses from one step of the sweeps into the next.
static bool pull_up_to(PushedSound *pushed, int64_t end, Error *error) {
    int rate = pushed->format.rate;
    while (pushed->next_out < end) {
        int64_t step_end = step_start(((pushed->next_out + 1) * STEPS_A_SECOND + rate - 1) / rate, rate);
        if (!pull(pushed, (size_t)((step_end < end ? step_end : end) - pushed->next_out), error))
            return false;
    }
    return true;
}

static bool treat_piece(PushedSound *pushed, Sound *sound, size_t first, size_t length, Error *error) {
    BlockClip *source = (BlockClip *)pushed->source;
    source->music = pushed->follower.now;
    source->music.rhythm = pushed->rhythm;
    if (!sound_append_part(&source->held, sound, first, length, error) ||
        !pull_up_to(pushed, pushed->position - pushed->delay, error))
        return false;
    size_t channels = (size_t)sound->channels;
    memcpy(sound_samples(sound) + first * channels, sound_samples(&pushed->treated), length * channels * sizeof(float));
    sound_drop_start(&pushed->treated, length);
    sound_drop_start(&source->held, (size_t)(pushed->next_out - source->first));
    source->first = pushed->next_out;
    return true;
}

static bool changes_sound(const Chain *chain) {
    for (int i = 0; i < chain->stage_count; i++)
        if (chain->stages[i]->setup.plan.changes_sound || chain->stages[i]->setup.plan.clip.layer_level > 0)
            return true;
    return false;
}

static void take_format(PushedSound *pushed, const Sound *sound) {
    if (!pushed->is_heard) {
        follower_begin(&pushed->follower);
        pushed->rhythm = (Rhythm){-1, BAR_BEATS, OLDEST_BEAT_SECONDS, USUAL_BEAT_SECONDS};
    } else if (sound->rate != pushed->format.rate) {
        pushed->position = pushed->position * sound->rate / pushed->format.rate;
    }
    if (sound->rate != pushed->format.rate || sound->channels != pushed->format.channels)
        pushed_sound_release(pushed);
    pushed->is_heard = true;
    pushed->format = (SoundFormat){sound->rate, sound->channels};
}

bool pushed_sound_treat(PushedSound *pushed, Chain *chain, double seconds, Sound *sound, Error *error) {
    take_format(pushed, sound);
    bool ok = pushed->result || !changes_sound(chain) || start(pushed, chain, seconds, error);
    size_t step = (size_t)divide_up(sound->rate, STEPS_A_SECOND), total = sound_length(sound);
    for (size_t first = 0; ok && first < total; first += step) {
        size_t length = total - first < step ? total - first : step;
        hear(pushed, sound_samples(sound) + first * (size_t)sound->channels, length);
        pushed->position += (int64_t)length;
        ok = !pushed->result || treat_piece(pushed, sound, first, length, error);
    }
    if (!ok)
        pushed_sound_release(pushed);
    return ok;
}
