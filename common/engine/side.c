#include "engine/side.h"

// Containers round their times.
static const Ticks ROUNDING = TICKS_PER_SECOND / 500;

typedef struct {
    Clip clip;
    Clip *side;
    Ticks delay;
    int index;        // of the side's frame that was used last
    Request *picture; // that frame, or NULL
} SideClip;

static void move_to(SideClip *self, int index) {
    self->index = index;
    request_release(self->picture);
    self->picture = NULL;
}

static bool has_begun(const FrameInfo *side, const FrameInfo *info) {
    return side->is_timed ? side->time <= info->input_time + ROUNDING : side->index <= info->index;
}

static bool is_over(const FrameInfo *side, const FrameInfo *info) {
    return side->is_timed ? side->time + side->duration <= info->input_time + ROUNDING : side->index < info->index;
}

static bool find_picture(SideClip *self, const FrameInfo *own, FrameInfo *side, Error *error) {
    const FrameInfo *info =
        &(FrameInfo){.index = own->index - (int)(self->delay / (own->duration > 0 ? own->duration : 1)),
                     .input_time = self->delay > 0 ? own->time - self->delay : own->input_time};
    if (!clip_info(self->side, self->index, side, error))
        return false;
    while (self->index > 0 && self->side->can_seek && !has_begun(side, info)) {
        move_to(self, self->index - 1);
        if (!clip_info(self->side, self->index, side, error))
            return false;
    }
    for (bool has_next = true; has_next && is_over(side, info);) {
        FrameInfo next;
        if (!clip_describe(self->side, self->index + 1, &next, &has_next, error))
            return false;
        if (has_next) {
            move_to(self, self->index + 1);
            *side = next;
        }
    }
    return true;
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    FrameInfo side;
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    if (!*exists)
        return true;
    if (!find_picture((SideClip *)clip, info, &side, error))
        return false;
    info->picture = side.picture;
    info->size = side.size;
    info->is_still = false;
    return true;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    SideClip *self = (SideClip *)clip;
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    if (!needs_picture(needs))
        return request_new(&info, NULL, 0, error);
    if (!self->picture)
        self->picture = clip_request(self->side, self->index, (FrameNeeds){.pixels = true}, error);
    return self->picture ? request_relabel(request_ref(self->picture), &info, error) : NULL;
}

static void close_side(Clip *clip) {
    SideClip *self = (SideClip *)clip;
    request_release(self->picture);
    clip_release(self->side);
}

Clip *side_clip(Clip *timing, Clip *side, Ticks delay, Error *error) {
    static const ClipKind kind = {describe, request, .close = close_side};
    if (!side)
        clip_release(timing);
    SideClip *self = timing && side ? clip_new(&kind, sizeof *self, timing, error) : NULL;
    if (!self) {
        clip_release(side);
        return NULL;
    }
    self->side = side;
    self->delay = delay;
    self->clip.can_seek &= side->can_seek;
    return &self->clip;
}
