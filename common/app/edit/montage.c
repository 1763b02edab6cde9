#include "app/edit/montage.h"

#include "base/memory.h"
#include "engine/dissolve.h"

// The song fades in and out where it was cut.
static const double FADE_IN_SECONDS = 0.25, FADE_OUT_SECONDS = 1.5, UNCUT_SECONDS = 0.1;

static const SoundFormat USUAL_SOUND = {48000, 2};

typedef struct {
    Clip clip;
    const EditRender *render;
    OpenShot **shots; // NULL for those that are closed
    int current;      // the shot that was used last
    double seconds, fade_in, fade_out;
    Sound own;
} Montage;

// The shots that a frame is made from; the second may be NULL.
typedef struct {
    OpenShot *shots[2];
} FrameUse;

static int shot_at(const Montage *self, int frame) {
    const int *frames = self->render->frames;
    int shot = self->current;
    while (shot > 0 && frames[shot] > frame)
        shot--;
    while (shot + 1 < self->render->edit->count && frames[shot + 1] <= frame)
        shot++;
    return shot;
}

static bool blame_shot(int index, Error *error) {
    return FAIL_IN(error, "shot %d", index + 1);
}

static OpenShot *get_shot(Montage *self, int index, Error *error) {
    if (!self->shots[index] && !(self->shots[index] = shot_open(self->render, index, error)))
        blame_shot(index, error);
    return self->shots[index];
}

static void close_others(Montage *self, int first, int last) {
    for (int i = 0; i < self->render->edit->count; i++) {
        if (self->shots[i] && (i < first || i > last) && *shot_users(self->shots[i]) == 0) {
            shot_close(self->shots[i]);
            self->shots[i] = NULL;
        }
    }
}

// Subtitles go by the song's clock.
static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    const EditRender *render = ((Montage *)clip)->render;
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    info->size = render->size;
    info->picture = index;
    info->is_still = false;
    info->is_timed = true;
    info->input_time = info->time + (render->run->audio ? ticks_from_seconds(render->run->audio->start) : 0);
    return true;
}

static bool make_opaque(Request *request, Error *error) {
    Frame frame = {0};
    request_take_frame(request->inputs[0], &frame);
    frame_drop_extras(&frame);
    bool ok = frame.channels == 3 || frame_make_writable(&frame, error);
    if (ok)
        frame_flatten(&frame, (Color){0, 0, 0, 255});
    request_give_frame(request, &frame);
    request->frame.info.provenance = (Provenance){0};
    return ok;
}

static void end_use(void *data) {
    FrameUse *use = data;
    for (int i = 0; i < 2; i++)
        if (use->shots[i])
            --*shot_users(use->shots[i]);
}

static Request *request_picture(const Montage *self, const FrameUse *use, int frame, const FrameInfo *info,
                                Error *error) {
    const EditRender *render = self->render;
    FrameNeeds needs = {.pixels = true};
    int dissolving = shot_dissolve_frames(render, self->current);
    Request *picture = shot_request(use->shots[0], use->shots[1], frame, needs, error);
    if (!picture || frame >= dissolving)
        return picture;
    int frames_before = render->frames[self->current] - render->frames[self->current - 1];
    Request *from = shot_request(use->shots[1], NULL, frames_before + frame, needs, error);
    return dissolve_request(from, picture, smoothstep((frame + 1.0) / (dissolving + 1)), info, error);
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    Montage *self = (Montage *)clip;
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    if (!needs_picture(needs))
        return request_new(&info, NULL, 0, error);
    int shot = self->current = shot_at(self, index), frame = index - self->render->frames[shot];
    bool is_mosh = shot > 0 && self->render->edit->shots[shot].transition == TRANSITION_MOSH;
    bool needs_before = frame < shot_dissolve_frames(self->render, shot) ||
                        (is_mosh && !(self->shots[shot] && shot_is_dressed(self->shots[shot])));
    close_others(self, shot - needs_before, shot);
    FrameUse use = {{get_shot(self, shot, error)}};
    if (!use.shots[0] || (needs_before && !(use.shots[1] = get_shot(self, shot - 1, error))))
        return NULL;
    Request *picture = request_picture(self, &use, frame, &info, error);
    if (!picture) {
        blame_shot(shot, error);
        return NULL;
    }
    Request *request = request_add_input(request_new(&info, make_opaque, sizeof use, error), picture, error);
    if (!request)
        return NULL;
    for (int i = 0; i < 2; i++)
        if (use.shots[i])
            ++*shot_users(use.shots[i]);
    *(FrameUse *)request->data = use;
    request->free_data = end_use;
    return request;
}

static bool open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    if (!clip_open_sound(clip->input, use, format, error))
        return false;
    if (use == SOUND_FOR_OUTPUT && format->channels == 0 && ((Montage *)clip)->render->clip_sound > 0)
        *format = USUAL_SOUND;
    return true;
}

// Adds a shot's sound to the samples from `first` on, as far as the shot or they go. *count says how far that was.
static bool add_shot_sound(Montage *self, int index, int64_t first, int64_t *count, float *to, Error *error) {
    const EditRender *render = self->render;
    Sound *own = &self->own;
    int64_t start = ticks_in_units(ticks_of_index(render->frames[index], render->rate), own->rate);
    int64_t end = ticks_in_units(ticks_of_index(render->frames[index + 1], render->rate), own->rate);
    *count = *count < end - first ? *count : end - first;
    if (*count <= 0)
        return true;
    OpenShot *shot = get_shot(self, index, error);
    SoundSpan span = {SOUND_FOR_OUTPUT, ticks_of_index(first - start, (Ratio){own->rate, 1}), (size_t)*count};
    own->samples.size = 0;
    if (!shot || !clip_read_sound(shot_plain_clip(shot), span, own, error))
        return false;
    for (int64_t n = 0; n < *count; n++) {
        double inside = fmin((double)(first + n - start), (double)(end - first - n));
        float gain = (float)render->clip_sound * sound_seam_gain(inside, own->rate);
        for (int c = 0; c < own->channels; c++)
            to[n * own->channels + c] += sound_samples(own)[n * own->channels + c] * gain;
    }
    return true;
}

static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    Montage *self = (Montage *)clip;
    size_t before = sound_length(sound);
    if (!clip_read_sound(clip->input, span, sound, error))
        return false;
    if (span.use != SOUND_FOR_OUTPUT || !clip->changes_sound)
        return true;
    float *samples = sound_samples(sound) + before * (size_t)sound->channels;
    int64_t first = ticks_in_units(span.start, sound->rate), left = (int64_t)span.length;
    for (size_t n = 0; n < sound_length(sound) - before; n++) {
        double time = (double)(first + (int64_t)n) / sound->rate;
        double gain = (self->fade_in > 0 ? smoothstep(time / self->fade_in) : 1) *
                      (self->fade_out > 0 ? smoothstep((self->seconds - time) / self->fade_out) : 1);
        for (size_t c = 0; c < (size_t)sound->channels; c++)
            samples[n * (size_t)sound->channels + c] *= (float)gain;
    }
    sound_restart(&self->own, sound);
    int frame = (int)(span.start / ticks_of_index(1, self->render->rate));
    for (int shot = shot_at(self, frame); self->render->clip_sound > 0 && left > 0 && shot < self->render->edit->count;
         shot++) {
        int64_t count = left;
        if (!add_shot_sound(self, shot, first, &count, samples, error))
            return false;
        count = count > 0 ? count : 0;
        first += count;
        left -= count;
        samples += count * sound->channels;
    }
    return true;
}

static void close_montage(Clip *clip) {
    Montage *self = (Montage *)clip;
    if (self->shots)
        close_others(self, -1, -1);
    free((void *)self->shots);
    sound_free(&self->own);
}

Clip *montage_clip(Clip *timing, const EditRender *render, Error *error) {
    static const ClipKind kind = {describe, request, open_sound, read_sound, .close = close_montage};
    Montage *self = timing ? clip_new(&kind, sizeof *self, timing, error) : NULL;
    if (!self)
        return NULL;
    const SoundFile *song = render->run->audio;
    self->render = render;
    self->seconds = ticks_seconds(ticks_of_index(self->clip.count, render->rate));
    self->fade_in = song && song->start > 0 ? FADE_IN_SECONDS : 0;
    self->fade_out =
        song && song->seconds > self->seconds + UNCUT_SECONDS ? fmin(FADE_OUT_SECONDS, self->seconds / 4) : 0;
    self->clip.changes_sound = self->fade_in > 0 || self->fade_out > 0 || render->clip_sound > 0;
    self->shots = (OpenShot **)memory_zeroed((size_t)render->edit->count, sizeof(OpenShot *), error);
    if (self->shots)
        return &self->clip;
    clip_release(&self->clip);
    return NULL;
}
