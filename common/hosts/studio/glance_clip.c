#include "hosts/studio/glance_clip.h"

#include "image/subject/tracker.h"

// A frame that comes this soon after the last, as in playback, is tracked on from it.
static const double NEAR_SECONDS = 0.3;

typedef struct {
    Clip clip;
    SubjectTracker tracker;
    FrameInfo first, last; // that were looked at
} GlanceClip;

static bool look_at(GlanceClip *self, FrameInfo *info, Error *error) {
    double seconds = ticks_seconds(info->time - self->last.time);
    if (!self->last.subject.is_known || seconds <= 0 || seconds > NEAR_SECONDS)
        self->tracker = (SubjectTracker){.may_be_photo = !info->is_timed};
    Frame frame = {0};
    bool ok = clip_get_frame(self->clip.input, info->index, &frame, error) &&
              subject_tracker_see(&self->tracker, &frame, fmax(seconds, 0), &info->subject, error);
    frame_free(&frame);
    self->last = *info;
    return ok;
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    GlanceClip *self = (GlanceClip *)clip;
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    if (!*exists)
        return true;
    const FrameInfo *seen = info->picture == self->first.picture ? &self->first : &self->last;
    if (seen->subject.is_known && seen->picture == info->picture)
        info->subject = seen->subject;
    else if (!look_at(self, info, error))
        return false;
    if (index == 0)
        self->first = *info;
    return true;
}

Clip *glance_clip(Clip *input, Error *error) {
    static const ClipKind kind = {describe, clip_request_as_described};
    return input ? clip_new(&kind, sizeof(GlanceClip), input, error) : NULL;
}
