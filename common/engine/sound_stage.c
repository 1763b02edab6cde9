#include "engine/sound_stage.h"

#include "base/memory.h"

// Samples that are read at a time, beyond a span, for an effect that looks ahead.
enum { LOOK_AHEAD_STEP = 256 };

static const SoundFormat FORMAT_OF_FILES_ALONE = {48000, 2};

typedef struct {
    Clip clip;
    StageUse use;
    void *params;
    void *state;         // NULL until it has started
    int frame;           // that the last span went with
    int64_t read, given; // the samples that the input and the output have come to
    double end;          // see SoundPlace
    bool has_drained;
    Sound in, out; // `out` holds what has flowed and has not been given
    Clip **files;  // those of the plan
    int file_count;
    int64_t files_read; // samples
    Sound file_piece;
} SoundStage;

static bool read_files(void *context, size_t length, Sound *sound, Error *error) {
    SoundStage *self = context;
    SoundSpan span = {SOUND_FOR_OUTPUT, ticks_of_index(self->files_read, (Ratio){sound->rate, 1}), length};
    float *sum = sound_extend(sound, length, error);
    for (int i = 0; sum && i < self->file_count; i++) {
        sound_restart(&self->file_piece, sound);
        if (!clip_read_sound(self->files[i], span, &self->file_piece, error))
            return false;
        for (size_t n = 0; n < length * (size_t)sound->channels; n++)
            sum[n] += sound_samples(&self->file_piece)[n];
    }
    self->files_read += (int64_t)length;
    return sum;
}

static bool open_files(SoundStage *self, Error *error) {
    const ChainContext *context = self->use.stage->context;
    TextList names = self->use.stage->setup.plan.sound_files;
    self->files = memory_zeroed((size_t)names.count + 1, sizeof(Clip *), error);
    for (; self->files && self->file_count < names.count; self->file_count++) {
        self->files[self->file_count] =
            context->open_sound_loop(context->services.context, names.items[self->file_count], error);
        if (!self->files[self->file_count])
            return false;
    }
    return self->files;
}

// Where a pipe ends is known only from the number of frames that it was asked for.
static bool find_end(SoundStage *self, Error *error) {
    Clip *input = self->clip.input;
    int count = self->use.own.clock.count;
    FrameInfo info;
    self->end = INFINITY;
    if (self->use.stage->setup.plan.length_use == LENGTH_UNUSED || count == 0)
        return true;
    if (input->can_seek && !clip_measure(input, &count, error))
        return false;
    if (!clip_info(input, input->can_seek ? count - 1 : 0, &info, error))
        return false;
    self->end = ticks_seconds(info.time + (count - info.index) * info.duration);
    return true;
}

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
    self->read = self->given = self->files_read = first;
    self->has_drained = false;
    sound_restart(&self->out, like);
    job->state = self->state = memory_zeroed(1, half->state_size, error);
    SoundPlace place = {(double)first / like->rate, self->end, self->file_count > 0 ? read_files : NULL, self};
    job->sound = &place;
    bool ok = self->state && (!half->start || half->start(job, like->rate, like->channels, error));
    job->sound = NULL;
    return ok;
}

// What was read ahead, past the end of the input, was silence that does not count. A picture leaves no time for a tail.
static bool drain(SoundStage *self, const FrameJob *job, int64_t input_end, Error *error) {
    const SoundHalf *half = &self->use.stage->effect->sound;
    self->has_drained = true;
    if (half->drain && !half->drain(job, &self->out, error))
        return false;
    int64_t made = self->given + (int64_t)sound_length(&self->out);
    int64_t end = input_end + (job->info->size.width > 0 ? 0 : made - self->read);
    if (end >= self->given && end < made)
        self->out.samples.size -= (size_t)(made - end) * (size_t)self->out.channels * sizeof(float);
    return true;
}

// `asked_end` is the sample at which the output's span ends.
static bool flow(SoundStage *self, const FrameJob *job, SoundSpan span, int64_t asked_end, Error *error) {
    const Stage *stage = self->use.stage;
    sound_restart(&self->in, &self->out);
    if (!clip_read_sound(self->clip.input, span, &self->in, error))
        return false;
    self->read += (int64_t)sound_length(&self->in);
    bool ok = sound_length(&self->in) == 0 || stage->effect->sound.flow(job, &self->in, &self->out, error);
    if (ok && span.tail > 0)
        ok = drain(self, job, sound_length(&self->in) > span.length ? self->read : asked_end, error);
    return ok || stage_blame(stage, stage->context, error);
}

static bool fill_output(SoundStage *self, const FrameJob *job, SoundSpan span, Error *error) {
    Ratio rate = {self->out.rate, 1};
    int64_t end = self->given + (int64_t)span.length, unread = end - self->read;
    SoundSpan next = {span.use, self->read == self->given ? span.start : ticks_of_index(self->read, rate),
                      unread > 0 ? (size_t)unread : 0, span.tail};
    if (!self->has_drained && !flow(self, job, next, end, error))
        return false;
    while (!self->has_drained && sound_length(&self->out) < span.length)
        if (!flow(self, job, (SoundSpan){span.use, ticks_of_index(self->read, rate), LOOK_AHEAD_STEP}, end, error))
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

// Files bring sound to a clip that has none.
static bool open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    if (!clip_open_sound(clip->input, use, format, error))
        return false;
    if (use == SOUND_FOR_OUTPUT && format->channels == 0 && ((SoundStage *)clip)->file_count > 0)
        *format = FORMAT_OF_FILES_ALONE;
    return true;
}

static void close_stage(Clip *clip) {
    SoundStage *self = (SoundStage *)clip;
    stop(self);
    free(self->params);
    for (int i = 0; i < self->file_count; i++)
        clip_release(self->files[i]);
    free(self->files);
    sound_free(&self->file_piece);
    sound_free(&self->in);
    sound_free(&self->out);
}

Clip *sound_stage_clip(Clip *input, const StageUse *use, Error *error) {
    static const ClipKind kind = {.open_sound = open_sound, .read_sound = read_sound, .close = close_stage};
    SoundStage *self = input ? clip_new(&kind, sizeof *self, input, error) : NULL;
    if (!self)
        return NULL;
    self->clip.changes_sound = true;
    self->use = *use;
    self->params = memory_array(1, use->stage->effect->command.params_size, error);
    if (self->params && open_files(self, error) && find_end(self, error))
        return &self->clip;
    clip_release(&self->clip);
    return NULL;
}
