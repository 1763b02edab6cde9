#include "engine/subject_clip.h"

#include "base/array.h"
#include "engine/cache.h"
#include "image/subject/tracker.h"

#include <stdlib.h>
#include <string.h>

// Frames may be described this far ahead of the one that is asked for, and still be made only once.
enum { KEPT_FRAMES = 3, KEPT_OF_A_PIPE = 256, RESTART_FRAMES = 30 };

typedef struct {
    Clip clip;
    MovingOptions options;
    bool searches, restarts;
    SubjectTracker tracker;
    FrameInfo last;        // the frame that the tracker saw last
    PictureSubject *found; // of the frames from `first` on
    int first, count;
} SubjectClip;

static bool look_at(SubjectClip *self, const FrameInfo *info, PictureSubject *subject, Error *error) {
    bool is_first = info->index == 0 || (self->restarts && info->index % RESTART_FRAMES == 0);
    if (!is_first && info->picture == self->last.picture && info->name == self->last.name) {
        *subject = self->last.subject;
        return true;
    }
    if (is_first || info->name != self->last.name)
        self->tracker = (SubjectTracker){.may_be_photo = !info->is_timed};
    Frame frame = {0};
    bool ok = clip_get_frame(self->clip.input, info->index, &frame, error) &&
              subject_tracker_see(&self->tracker, &frame, ticks_seconds(info->time - self->last.time), subject, error);
    frame_free(&frame);
    self->last = *info;
    self->last.subject = *subject;
    return ok;
}

static bool look_at_next(SubjectClip *self, Error *error) {
    FrameInfo info;
    PictureSubject subject = {0};
    if (!clip_info(self->clip.input, self->first + self->count, &info, error) || !look_at(self, &info, &subject, error))
        return false;
    if (!self->clip.can_seek && self->count == 2 * KEPT_OF_A_PIPE) {
        memcpy(self->found, self->found + KEPT_OF_A_PIPE, KEPT_OF_A_PIPE * sizeof subject);
        self->first += KEPT_OF_A_PIPE;
        self->count = KEPT_OF_A_PIPE;
    }
    PictureSubject *slot = ARRAY_PUSH(self->found, self->count, error);
    if (slot)
        *slot = subject;
    return slot;
}

static bool find_subject(SubjectClip *self, FrameInfo *info, Error *error) {
    int restart = info->index - info->index % RESTART_FRAMES;
    if (self->restarts && self->clip.can_seek && (restart < self->first || restart > self->first + self->count)) {
        self->first = restart;
        self->count = 0;
    }
    if (info->index < self->first)
        return FAIL(error, "cannot go back to frame %d of a pipe", info->index);
    while (self->first + self->count <= info->index)
        if (!look_at_next(self, error))
            return false;
    info->subject = self->found[info->index - self->first];
    return true;
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    SubjectClip *self = (SubjectClip *)clip;
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    if (!*exists || info->size.width == 0)
        return true;
    if (self->searches && !info->subject.is_known && !find_subject(self, info, error))
        return false;
    StageOptions options = moving_options_at(&self->options, info);
    int named = option_named_numbers(options.subject);
    if (isnan(options.subject[0]) || named == SUBJECT_AUTO)
        return true;
    PictureSubject given =
        named == SUBJECT_CENTER ? subject_at(0.5, 0.5) : subject_at(options.subject[0] / 100, options.subject[1] / 100);
    info->is_still &= !setting_moves(settings_find(self->options.clock.settings, "subject"));
    info->subject.is_known = true;
    info->subject.focus = given.focus;
    return true;
}

static void close_subject(Clip *clip) {
    free(((SubjectClip *)clip)->found);
}

Clip *subject_clip(Clip *input, const MovingOptions *options, Error *error) {
    static const ClipKind kind = {describe, clip_request_as_described, .close = close_subject};
    const StageOptions *values = &options->values;
    bool wants_faces = values->mix.matte.name && mix_matte_rule(&values->mix).kind == MATTE_FACE;
    bool searches = isnan(values->subject[0]) || option_named_numbers(values->subject) == SUBJECT_AUTO || wants_faces;
    if (searches)
        input = cache_frames_clip(input, KEPT_FRAMES, error);
    SubjectClip *self = input ? clip_new(&kind, sizeof *self, input, error) : NULL;
    if (!self)
        return NULL;
    self->options = *options;
    self->searches = searches;
    return &self->clip;
}

Clip *subject_clip_with_restarts(Clip *input, const MovingOptions *options, Error *error) {
    Clip *clip = subject_clip(input, options, error);
    if (clip)
        ((SubjectClip *)clip)->restarts = true;
    return clip;
}
