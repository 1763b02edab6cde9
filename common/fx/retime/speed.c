#include "fx/retime/speed.h"

#include "base/array.h"
#include "engine/cache.h"
#include "engine/dissolve.h"
#include "fx/retime/stretch.h"

#include <stdlib.h>

// A frame and the next, for this frame of the output and for one that is described ahead of it.
enum { KEPT_FRAMES = 4 };

// The output's frames last as long as the median of the input's first ones.
enum { MEASURED_FRAMES = 31 };

// The sound is silent for this long at the end, and fades for as long before that.
static const double LAST_FADE_SECONDS = 0.01;

// Less of the next frame than this is not worth mixing in.
static const double LEAST_SHARE = 1.0 / 512;

// Where the input is when a frame of the output begins.
typedef struct {
    Ticks position;
    double speed; // until the next frame
    double share; // of the input's next frame
    int source;   // the input's frame
} Step;

typedef struct {
    Clip clip;
    SpeedRule rule;
    Ticks each; // how long a frame lasts
    Step *steps;
    int step_count;
    Ticks position; // at the first frame that has no step
    int source;     // the input's frame there, or one before it
    int frozen_left;
    bool has_frozen, has_ended;
    Stretcher stretcher;
} SpeedClip;

static int compare_ticks(const void *a, const void *b) {
    return (*(const Ticks *)a > *(const Ticks *)b) - (*(const Ticks *)a < *(const Ticks *)b);
}

static bool measure_frames(SpeedClip *self, Error *error) {
    Ticks durations[MEASURED_FRAMES] = {0};
    size_t count = 0;
    for (bool exists = true; exists && count < (self->clip.can_seek ? MEASURED_FRAMES : 1); count += exists) {
        FrameInfo info;
        if (!clip_describe(self->clip.input, (int)count, &info, &exists, error))
            return false;
        durations[count] = exists ? info.duration : 0;
    }
    qsort(durations, count, sizeof *durations, compare_ticks);
    self->each = durations[count / 2] > 0 ? durations[count / 2] : TICKS_PER_SECOND / DEFAULT_FPS;
    return true;
}

// A pipe gives each frame once, in order, so the cache is asked for it as soon as it is described.
static bool take_from_pipe(const SpeedClip *self, int index, bool is_shown, Error *error) {
    if (self->clip.can_seek)
        return true;
    Request *request = clip_request(self->clip.input, index, (FrameNeeds){.pixels = is_shown}, error);
    request_release(request);
    return request;
}

static bool find_source(SpeedClip *self, FrameInfo *info, bool *exists, Error *error) {
    for (;; self->source++) {
        if (!clip_describe(self->clip.input, self->source, info, exists, error))
            return false;
        if (!*exists || info->time + info->duration > self->position + TICKS_SLACK)
            return !*exists || take_from_pipe(self, self->source, true, error);
        if (self->clip.needs_every_frame && !take_from_pipe(self, self->source, false, error))
            return false;
    }
}

// A frame that is held for long fades into the next only as its last stretch begins.
static bool share_of_next(SpeedClip *self, const FrameInfo *info, double *share, Error *error) {
    Ticks fade = info->duration < 2 * self->each ? info->duration : self->each;
    *share = 1 - (double)(info->time + info->duration - self->position) / (double)fade;
    FrameInfo next;
    bool has_next = false;
    if (*share >= LEAST_SHARE && !clip_describe(self->clip.input, info->index + 1, &next, &has_next, error))
        return false;
    if (!has_next || next.picture == info->picture || !size_equal(next.size, info->size))
        *share = 0;
    return *share == 0 || take_from_pipe(self, info->index + 1, true, error);
}

static bool add_step(SpeedClip *self, Error *error) {
    const SpeedRule *rule = &self->rule;
    FrameInfo info;
    bool exists;
    if (!find_source(self, &info, &exists, error))
        return false;
    self->has_ended = !exists;
    if (!exists)
        return rule->freeze_length == 0 || self->has_frozen ||
               FAIL(error, "the time to freeze at is past the end, at %.2f s", ticks_seconds(self->position));
    Step step = {self->position, rule->speed_at(&rule->use, &info), .source = info.index};
    Ticks stride = llround((double)self->each * step.speed);
    Ticks shown_until = info.time + (stride > info.duration ? stride : info.duration);
    if (rule->freeze_length > 0 && !self->has_frozen && rule->freeze_at + TICKS_SLACK < shown_until) {
        self->has_frozen = true;
        self->frozen_left = (int)fmin(round((double)rule->freeze_length / (double)self->each), INT_MAX);
    }
    if (self->frozen_left > 0) {
        self->frozen_left--;
        step.speed = 0;
    } else {
        if (step.speed < 1 && !share_of_next(self, &info, &step.share, error))
            return false;
        self->position += stride;
    }
    Step *slot = ARRAY_PUSH(self->steps, self->step_count, error);
    if (slot)
        *slot = step;
    return slot;
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    SpeedClip *self = (SpeedClip *)clip;
    while (!self->has_ended && self->step_count <= index)
        if (!add_step(self, error))
            return false;
    *exists = index < self->step_count;
    if (!*exists)
        return true;
    if (!clip_info(clip->input, self->steps[index].source, info, error))
        return false;
    info->index = info->picture = index;
    info->time = info->input_time = index * self->each;
    info->duration = self->each;
    info->is_last = info->has_brief_delay = false;
    info->has_music &= !self->rule.keeps_sound;
    return true;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    Step step = ((SpeedClip *)clip)->steps[index];
    if (step.share == 0 || !needs_picture(needs))
        return request_relabel(clip_request(clip->input, step.source, needs, error), &info, error);
    Request *from = clip_request(clip->input, step.source, (FrameNeeds){.pixels = true}, error);
    Request *to = from ? clip_request(clip->input, step.source + 1, (FrameNeeds){.pixels = true}, error) : NULL;
    return dissolve_request(from, to, step.share, &info, error);
}

// The pieces of sound lie a little off their places, so the input's last sample may come early, and would click.
static bool fade_at_end(SpeedClip *self, int index, int64_t left, size_t count, Sound *sound, Error *error) {
    FrameInfo next;
    bool has_next = true;
    if (!self->rule.is_tape && !describe(&self->clip, index + 1, &next, &has_next, error))
        return false;
    float *samples = sound_samples(sound) + (sound_length(sound) - count) * (size_t)sound->channels;
    for (size_t n = 0; !has_next && n < count; n++, left--)
        for (int c = 0; c < sound->channels; c++)
            *samples++ *= (float)smoothstep((double)left / (LAST_FADE_SECONDS * sound->rate) - 1);
    return true;
}

// It is read frame by frame, since each has its own speed.
static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    SpeedClip *self = (SpeedClip *)clip;
    if (self->rule.keeps_sound || span.use != SOUND_FOR_OUTPUT)
        return clip_read_sound(clip->input, span, sound, error);
    Ratio rate = {sound->rate, 1};
    int64_t at = ticks_in_units(span.start, sound->rate), end = at + (int64_t)span.length;
    for (int index = (int)(span.start / self->each); at < end; index++) {
        FrameInfo info;
        bool exists;
        if (!describe(clip, index, &info, &exists, error))
            return false;
        if (!exists)
            return sound_extend(sound, (size_t)(end - at), error);
        int64_t frame_end = ticks_in_units(info.time + info.duration, sound->rate);
        SoundSpan part = {span.use, ticks_of_index(at, rate), (size_t)((frame_end < end ? frame_end : end) - at)};
        Step step = self->steps[index];
        Ticks position = step.position + llround((double)(part.start - info.time) * step.speed);
        StretchPace pace = {position > 0 ? position : 0, step.speed, self->rule.is_tape};
        if (part.length > 0 && !stretcher_read(&self->stretcher, clip->input, part, pace, sound, error))
            return false;
        if (!fade_at_end(self, index, frame_end - at, part.length, sound, error))
            return false;
        at += (int64_t)part.length;
    }
    return true;
}

static void close_speed(Clip *clip) {
    SpeedClip *self = (SpeedClip *)clip;
    free(self->steps);
    stretcher_free(&self->stretcher);
}

Clip *speed_clip(Clip *input, const SpeedRule *rule, Error *error) {
    static const ClipKind kind = {describe, request, .read_sound = read_sound, .close = close_speed};
    input = cache_frames_clip(input, KEPT_FRAMES, error);
    SpeedClip *self = input ? clip_new(&kind, sizeof *self, input, error) : NULL;
    if (!self)
        return NULL;
    self->rule = *rule;
    self->clip.count = 0;
    self->clip.changes_sound |= !rule->keeps_sound;
    if (measure_frames(self, error))
        return &self->clip;
    clip_release(&self->clip);
    return NULL;
}
