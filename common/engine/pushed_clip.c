#include "engine/pushed_clip.h"

#include "audio/follower.h"

// For the stages that look back: over a minute at 60 frames a second.
enum { KEPT_TIMES = 4096 };

typedef struct {
    Ticks time, duration;
} FrameTimes;

typedef struct {
    Clip clip;
    FrameInfo latest;
    Frame picture;
    FrameTimes times[KEPT_TIMES];
} PushedClip;

// Earlier frames are taken to be like the latest, but for their times.
static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    (void)error;
    const PushedClip *self = (PushedClip *)clip;
    FrameTimes times = self->latest.index - index < KEPT_TIMES ? self->times[index % KEPT_TIMES] : (FrameTimes){0};
    *exists = index <= self->latest.index;
    *info = self->latest;
    info->index = index;
    info->picture = info->is_still ? 0 : index;
    info->time = info->input_time = times.time;
    info->duration = times.duration;
    return true;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    PushedClip *self = (PushedClip *)clip;
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    bool gives_picture = needs_picture(needs) && info.size.width > 0;
    if (gives_picture && (index != self->latest.index || !self->picture.pixels)) {
        error_set(error, ERROR_FAILURE, "cannot go back to frame %d", index);
        return NULL;
    }
    Request *request = request_new(&info, NULL, 0, error);
    if (request && gives_picture)
        request_give_frame(request, &self->picture);
    return request;
}

static bool open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    (void)error;
    bool is_heard = use == SOUND_FOR_FOLLOWERS && ((PushedClip *)clip)->latest.has_music;
    *format = is_heard ? (SoundFormat){FOLLOWER_RATE, 1} : (SoundFormat){0};
    return true;
}

static void close_pushed(Clip *clip) {
    frame_free(&((PushedClip *)clip)->picture);
}

Clip *pushed_clip(int count, Error *error) {
    static const ClipKind kind = {describe, request, open_sound, .close = close_pushed};
    PushedClip *self = clip_new(&kind, sizeof *self, NULL, error);
    if (!self)
        return NULL;
    self->clip.count = count;
    self->clip.can_seek = false;
    self->latest.index = -1;
    return &self->clip;
}

void pushed_clip_add(Clip *clip, Frame *frame) {
    PushedClip *self = (PushedClip *)clip;
    self->latest = frame->info;
    self->latest.size = frame_size(frame);
    self->times[frame->info.index % KEPT_TIMES] = (FrameTimes){frame->info.time, frame->info.duration};
    frame_move(&self->picture, frame);
}
