#include "engine/sound_stage.h"

#include "base/memory.h"

// Samples that are read at a time, beyond a span, for an effect that looks ahead.
enum { LOOK_AHEAD_STEP = 256 };

typedef struct {
    Clip clip;
    StageUse use;
    void *params;
    void *state;         // NULL until it has started
    int frame;           // that the last span went with
    int64_t read, given; // the samples that the input and the output have come to
    bool has_drained;
    Sound in, out; // `out` holds what has flowed and has not been given
} SoundStage;

static void stop(SoundStage *self) {
    const SoundHalf *half = &self->use.stage->effect->sound;
    if (self->state && half->stop)
        half->stop(self->state);
    free(self->state);
    self->state = NULL;
}

static bool start(SoundStage *self, FrameJob *job, int64_t first, const Sound *like, Error *error) {
    const SoundHalf *half = &self->use.stage->effect->sound;
    stop(self);
    self->read = self->given = first;
    self->has_drained = false;
    sound_restart(&self->out, like);
    job->state = self->state = memory_zeroed(1, half->state_size, error);
    return self->state && (!half->start || half->start(job, like->rate, like->channels, error));
}

static bool flow(SoundStage *self, const FrameJob *job, SoundSpan span, Error *error) {
    const Stage *stage = self->use.stage;
    sound_restart(&self->in, &self->out);
    if (!clip_read_sound(self->clip.input, span, &self->in, error))
        return false;
    self->read += (int64_t)sound_length(&self->in);
    bool ok = sound_length(&self->in) == 0 || stage->effect->sound.flow(job, &self->in, &self->out, error);
    if (ok && span.tail > 0) {
        self->has_drained = true;
        ok = !stage->effect->sound.drain || stage->effect->sound.drain(job, &self->out, error);
    }
    return ok || stage_blame(stage, stage->context, error);
}

static bool fill_output(SoundStage *self, const FrameJob *job, SoundSpan span, Error *error) {
    Ratio rate = {self->out.rate, 1};
    int64_t unread = self->given + (int64_t)span.length - self->read;
    SoundSpan next = {span.use, self->read == self->given ? span.start : ticks_of_index(self->read, rate),
                      unread > 0 ? (size_t)unread : 0, span.tail};
    if (!self->has_drained && !flow(self, job, next, error))
        return false;
    while (!self->has_drained && sound_length(&self->out) < span.length)
        if (!flow(self, job, (SoundSpan){span.use, ticks_of_index(self->read, rate), LOOK_AHEAD_STEP}, error))
            return false;
    return sound_pad(&self->out, span.length, error);
}

static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    SoundStage *self = (SoundStage *)clip;
    if (span.use != SOUND_FOR_OUTPUT)
        return clip_read_sound(clip->input, span, sound, error);
    FrameInfo info;
    if (!clip_find_time(clip->input, span.start, &self->frame, &info, error))
        return false;
    FrameJob job = stage_job(&self->use, &info, info.size, self->params);
    job.state = self->state;
    int64_t first = ticks_in_units(span.start, sound->rate);
    if ((!self->state || first != self->given) && !start(self, &job, first, sound, error))
        return stage_blame(self->use.stage, self->use.stage->context, error);
    size_t before = sound_length(sound);
    if (!fill_output(self, &job, span, error) ||
        !sound_append_part(sound, &self->out, 0, span.length + span.tail, error))
        return false;
    sound_drop_start(&self->out, sound_length(sound) - before);
    self->given += (int64_t)(sound_length(sound) - before);
    return true;
}

static void close_stage(Clip *clip) {
    SoundStage *self = (SoundStage *)clip;
    stop(self);
    free(self->params);
    sound_free(&self->in);
    sound_free(&self->out);
}

Clip *sound_stage_clip(Clip *input, const StageUse *use, Error *error) {
    static const ClipKind kind = {.read_sound = read_sound, .close = close_stage};
    SoundStage *self = input ? clip_new(&kind, sizeof *self, input, error) : NULL;
    if (!self)
        return NULL;
    self->clip.changes_sound = true;
    self->use = *use;
    self->params = memory_array(1, use->stage->effect->command.params_size, error);
    if (self->params)
        return &self->clip;
    clip_release(&self->clip);
    return NULL;
}
