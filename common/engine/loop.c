#include "engine/loop.h"

#include "engine/side.h"
#include "engine/spool.h"

typedef struct {
    Clip clip;
    int known;    // frames that the file is known to have
    Ticks length; // of those
    bool has_ended;
    Ticks delay;
} LoopClip;

static bool learn_frame(LoopClip *self, Error *error) {
    FrameInfo info;
    bool exists;
    if (!clip_describe(self->clip.input, self->known, &info, &exists, error))
        return false;
    self->has_ended = !exists;
    self->known += exists;
    self->length = exists ? info.time + info.duration : self->length;
    return true;
}

// A lone picture does not loop, since whoever reads this holds the last one.
static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    LoopClip *self = (LoopClip *)clip;
    while (!self->has_ended && self->known <= index)
        if (!learn_frame(self, error))
            return false;
    *exists = index < self->known || self->known > 1;
    if (!*exists)
        return true;
    if (!clip_info(clip->input, index % self->known, info, error))
        return false;
    info->index = index;
    info->time += index / self->known * self->length;
    return true;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    return clip_request(clip->input, index % ((LoopClip *)clip)->known, needs, error);
}

static void dip_at_seams(float *samples, const Sound *like, int64_t first, int64_t count, int64_t period) {
    for (int64_t n = 0; n < count; n++) {
        float gain = sound_seam_gain(fmin((double)(first + n), (double)(period - first - n)), like->rate);
        for (int c = 0; c < like->channels; c++)
            samples[n * like->channels + c] *= gain;
    }
}

static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    LoopClip *self = (LoopClip *)clip;
    while (!self->has_ended && self->length <= span.start - self->delay + TICKS_PER_SECOND / 10 +
                                                   ticks_of_index((int64_t)span.length, (Ratio){sound->rate, 1}))
        if (!learn_frame(self, error))
            return false;
    int64_t at = ticks_in_units(span.start, sound->rate) - ticks_in_units(self->delay, sound->rate);
    int64_t end = at + (int64_t)span.length, period = ticks_in_units(self->length, sound->rate) + !self->length;
    if (at < 0 && !sound_extend(sound, (size_t)((end < 0 ? end : 0) - at), error))
        return false;
    for (at = at < 0 ? 0 : at; at < end;) {
        int64_t first = at % period, count = end - at < period - first ? end - at : period - first;
        size_t before = sound_length(sound) * (size_t)sound->channels;
        SoundSpan part = {span.use, ticks_of_index(first, (Ratio){sound->rate, 1}), (size_t)count};
        if (!clip_read_sound(clip->input, part, sound, error))
            return false;
        dip_at_seams(sound_samples(sound) + before, sound, first, count, period);
        at += count;
    }
    return true;
}

typedef struct {
    Clip clip;  // its input has the pictures
    Clip *loop; // which that input holds
} LayerClip;

static bool open_layer_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    return clip_open_sound(((LayerClip *)clip)->loop, use, format, error);
}

static bool read_layer_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    return clip_read_sound(((LayerClip *)clip)->loop, span, sound, error);
}

static bool check_file(Clip *file, bool wants_sound, Error *error) {
    FrameInfo first;
    SoundFormat format;
    if (!clip_info(file, 0, &first, error) || (wants_sound && !clip_open_sound(file, SOUND_FOR_OUTPUT, &format, error)))
        return false;
    return !wants_sound || format.channels > 0 || FAIL(error, "%s: it has no sound to mix in", first.label);
}

Clip *loop_layer_clip(Clip *timing, Clip *file, Ticks delay, bool wants_sound, Error *error) {
    static const ClipKind loop_kind = {describe, request, .read_sound = read_sound};
    static const ClipKind layer_kind = {.open_sound = open_layer_sound, .read_sound = read_layer_sound};
    if (file && !check_file(file, wants_sound, error)) {
        clip_release(file);
        file = NULL;
    }
    if (file && !file->can_seek)
        file = spool_clip(file, wants_sound, error);
    LoopClip *loop = file ? clip_new(&loop_kind, sizeof *loop, file, error) : NULL;
    Clip *pictures = side_clip(timing, loop ? &loop->clip : NULL, delay, error);
    LayerClip *layer = pictures ? clip_new(&layer_kind, sizeof *layer, pictures, error) : NULL;
    if (!layer || !loop)
        return NULL;
    loop->delay = delay;
    layer->loop = &loop->clip;
    return &layer->clip;
}
