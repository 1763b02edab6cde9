#include "engine/shape.h"

typedef struct {
    Clip clip;
    InputShape shape;
    Request *still; // the shaped picture of a still
} ShapeClip;

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    if (*exists)
        info->size = input_shape_size(&((ShapeClip *)clip)->shape, info->size);
    return true;
}

static bool shape_frame(Request *request, Error *error) {
    const InputShape *shape = request->data;
    Frame frame = {0};
    request_take_frame(request->inputs[0], &frame);
    bool ok = true;
    if (!input_shape_keeps(shape, frame_size(&frame))) {
        frame_drop_extras(&frame);
        ok = input_shape_apply(shape, &frame, error);
    }
    request_give_frame(request, &frame);
    return ok;
}

// A JPEG is enough only if it is not to be changed; a decoder may do the shrinking if that is all.
static FrameNeeds needs_of_input(const InputShape *shape, Size size, FrameNeeds needs) {
    if (!needs_picture(needs))
        return needs;
    Size fit = shape->crop.width || shape->aspect ? (Size){0} : shape->fit;
    if (input_shape_keeps(shape, size))
        return (FrameNeeds){needs.pixels, needs.source_jpeg, .fit = fit};
    return (FrameNeeds){.pixels = true, .fit = fit};
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    ShapeClip *self = (ShapeClip *)clip;
    FrameInfo info;
    if (!clip_info(clip->input, index, &info, error))
        return NULL;
    FrameNeeds input_needs = needs_of_input(&self->shape, info.size, needs);
    info.size = input_shape_size(&self->shape, info.size);
    if (self->still)
        return request_relabel(request_ref(self->still), &info, error);
    Request *input = clip_request(clip->input, index, input_needs, error);
    if (!input || !needs_picture(needs))
        return request_relabel(input, &info, error);
    Request *shaped = request_add_input(request_new(&info, shape_frame, sizeof self->shape, error), input, error);
    if (!shaped)
        return NULL;
    *(InputShape *)shaped->data = self->shape;
    if (info.is_still)
        self->still = request_ref(shaped);
    return shaped;
}

static void close_shape(Clip *clip) {
    request_release(((ShapeClip *)clip)->still);
}

Clip *shape_clip(Clip *input, const InputShape *shape, Error *error) {
    static const ClipKind kind = {describe, request, .close = close_shape};
    if (!input || !input_shape_is_used(shape))
        return input;
    ShapeClip *self = clip_new(&kind, sizeof *self, input, error);
    if (!self)
        return NULL;
    self->shape = *shape;
    return &self->clip;
}
