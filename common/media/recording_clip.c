#include "media/recording_clip.h"

#include "io/module.h"

enum { FRAMES_A_SECOND = 50, KEPT_SECONDS = 2 };

// The latest samples for one use.
typedef struct {
    Sound sound;
    int64_t first;
} Window;

typedef struct {
    Clip clip;
    const SoundStreams *streams;
    SoundInput *input;
    const char *path;
    RecordingRules rules;
    SoundFormat format;
    int64_t decoded; // samples of the file
    int64_t length;  // of the part that is used; -1 until that is known
    bool has_ended;
    Window windows[SOUND_USES];
    Sound piece, mono;
    Resampler resampler; // for the followers, once they have asked for a rate
} RecordingClip;

const SoundStreams *recording_streams(Error *error) {
    return module_find(&module_sound, "sound_streams", error);
}

static int64_t window_end(const Window *window) {
    return window->first + (int64_t)sound_length(&window->sound);
}

static void forget_old(Window *window) {
    size_t kept = (size_t)KEPT_SECONDS * (size_t)window->sound.rate, length = sound_length(&window->sound);
    if (length < 3 * kept)
        return;
    sound_drop_start(&window->sound, length - kept);
    window->first += (int64_t)(length - kept);
}

static bool feed_followers(RecordingClip *self, const Sound *piece, Error *error) {
    size_t length = sound_length(piece);
    sound_restart(&self->mono, &(Sound){piece->rate, 1});
    float *mono = sound_extend(&self->mono, length + 1, error);
    if (!mono)
        return false;
    for (size_t n = 0; n < length * (size_t)piece->channels; n++) {
        float sample = sound_samples(piece)[n];
        mono[n / (size_t)piece->channels] += isfinite(sample) ? sample / (float)piece->channels : 0;
    }
    return self->streams->resample(&self->resampler, mono, length, error) &&
           (!self->has_ended || self->streams->resample(&self->resampler, NULL, 0, error));
}

static bool decode_more(RecordingClip *self, Error *error) {
    const Sound *block = self->streams->read(self->input, error);
    if (!block)
        return false;
    Window *output = &self->windows[SOUND_FOR_OUTPUT];
    self->format = (SoundFormat){output->sound.rate = block->rate, output->sound.channels = block->channels};
    int64_t skipped = llround(self->rules.start * block->rate) - self->decoded;
    double left = fmax(round(self->rules.duration * block->rate), 1) - (double)window_end(output);
    sound_restart(&self->piece, block);
    if (!sound_append_part(&self->piece, block, skipped > 0 ? (size_t)skipped : 0,
                           (size_t)fmin(left, (double)sound_length(block)), error) ||
        !sound_append_part(&output->sound, &self->piece, 0, sound_length(&self->piece), error))
        return false;
    self->decoded += (int64_t)sound_length(block);
    self->has_ended = sound_length(block) == 0 || (double)sound_length(&self->piece) >= left;
    if (self->has_ended)
        self->length = window_end(output);
    if (self->length == 0)
        return FAIL(error, "%s: --start is past its end, at %.2f s", source_name(self->path),
                    (double)self->decoded / block->rate);
    return !self->resampler.out || feed_followers(self, &self->piece, error);
}

static bool decode_until(RecordingClip *self, SoundUse use, int64_t end, Error *error) {
    while (!self->has_ended && window_end(&self->windows[use]) < end) {
        for (SoundUse each = 0; each < SOUND_USES; each++)
            if (self->windows[each].sound.rate > 0)
                forget_old(&self->windows[each]);
        if (!decode_more(self, error))
            return false;
    }
    return true;
}

static bool rewind_input(RecordingClip *self, Error *error) {
    if (!self->streams->rewind(self->input, error))
        return false;
    self->decoded = 0;
    self->has_ended = false;
    for (SoundUse use = 0; use < SOUND_USES; use++) {
        self->windows[use].first = 0;
        self->windows[use].sound.samples.size = 0;
    }
    self->streams->close_resampler(&self->resampler);
    return !self->resampler.out ||
           self->streams->open_resampler(&self->resampler, self->format.rate, self->resampler.out, error);
}

static int64_t first_sample(const RecordingClip *self, int64_t index) {
    return index * self->format.rate / FRAMES_A_SECOND;
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    RecordingClip *self = (RecordingClip *)clip;
    Ratio rate = {self->format.rate, 1};
    int64_t first = first_sample(self, index), end = first_sample(self, index + INT64_C(1));
    if (self->length < 0 && !decode_until(self, SOUND_FOR_OUTPUT, end + 1, error))
        return false;
    bool is_last = self->length >= 0 && end >= self->length;
    Ticks time = ticks_of_index(first, rate);
    *exists = self->length < 0 || first < self->length;
    *info = (FrameInfo){.index = index,
                        .time = time,
                        .duration = ticks_of_index(is_last ? self->length : end, rate) - time,
                        .input_time = ticks_from_seconds(self->rules.start) + time,
                        .name = self->path,
                        .label = source_name(self->path),
                        .is_last = is_last};
    return true;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    (void)needs;
    FrameInfo info;
    return clip_info(clip, index, &info, error) ? request_new(&info, NULL, 0, error) : NULL;
}

static bool open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    (void)use;
    (void)error;
    *format = ((RecordingClip *)clip)->format;
    return true;
}

static bool begin_following(RecordingClip *self, int rate, Error *error) {
    Window *heard = &self->windows[SOUND_FOR_FOLLOWERS], *output = &self->windows[SOUND_FOR_OUTPUT];
    heard->sound = (Sound){rate, 1};
    if (!self->streams->open_resampler(&self->resampler, self->format.rate, &heard->sound, error))
        return false;
    return output->first > 0 ? rewind_input(self, error) : feed_followers(self, &output->sound, error);
}

// Nothing follows the last frame, so there is no tail.
static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    RecordingClip *self = (RecordingClip *)clip;
    const Window *window = &self->windows[span.use];
    int64_t first = ticks_in_units(span.start, sound->rate);
    size_t end = sound_length(sound) + span.length;
    if (span.use == SOUND_FOR_FOLLOWERS && !self->resampler.out && !begin_following(self, sound->rate, error))
        return false;
    if (first < window->first && !rewind_input(self, error))
        return false;
    return decode_until(self, span.use, first + (int64_t)span.length, error) &&
           sound_append_part(sound, &window->sound, (size_t)(first - window->first), span.length, error) &&
           sound_pad(sound, end, error);
}

static void close_clip(Clip *clip) {
    RecordingClip *self = (RecordingClip *)clip;
    if (self->input) {
        self->streams->close(self->input);
        self->streams->close_resampler(&self->resampler);
    }
    for (SoundUse use = 0; use < SOUND_USES; use++)
        sound_free(&self->windows[use].sound);
    sound_free(&self->piece);
    sound_free(&self->mono);
}

static bool open_input(RecordingClip *self, Error *error) {
    Source source;
    self->streams = recording_streams(error);
    if (!self->streams)
        return false;
    if (!source_open(&source, self->path, error))
        return FAIL_IN(error, "%s", source_name(self->path));
    self->input = self->streams->open(&source, self->rules.is_lenient, self->rules.is_measured, error);
    if (!self->input || !decode_until(self, SOUND_FOR_OUTPUT, self->rules.is_measured ? INT64_MAX : 1, error))
        return false;
    self->clip.can_seek = self->rules.is_measured;
    return !self->rules.is_measured || clip_measure(&self->clip, &self->clip.count, error);
}

Clip *recording_clip(const char *path, RecordingRules rules, Error *error) {
    static const ClipKind kind = {describe, request, open_sound, read_sound, .close = close_clip};
    RecordingClip *self = clip_new(&kind, sizeof *self, NULL, error);
    if (!self)
        return NULL;
    self->path = path;
    self->rules = rules;
    self->length = -1;
    if (open_input(self, error))
        return &self->clip;
    clip_release(&self->clip);
    return NULL;
}
