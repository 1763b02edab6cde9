#include "engine/shape.h"

#include "engine/subject_clip.h"
#include "image/resample.h"

typedef struct {
    Clip clip;
    InputShape shape;
    bool keeps_subject;
    Request *still; // the shaped picture of a still
} ShapeClip;

typedef struct {
    InputShape shape;
    PictureSubject subject;
} ShapeWork;

static void describe_shaped(const InputShape *shape, FrameInfo *info) {
    Size size = input_shape_size(shape, info->size);
    if (shape->crop.width || !resample_same_shape(size, info->size))
        info->subject = (PictureSubject){0};
    info->size = size;
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    if (*exists)
        describe_shaped(&((ShapeClip *)clip)->shape, info);
    return true;
}

static bool shape_frame(Request *request, Error *error) {
    const ShapeWork *work = request->data;
    const InputShape *shape = &work->shape;
    Frame frame = {0};
    request_take_frame(request->inputs[0], &frame);
    bool ok = true;
    if (!input_shape_keeps(shape, frame_size(&frame))) {
        frame_drop_extras(&frame);
        ok = input_shape_apply(shape, &work->subject, &frame, error);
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
    ShapeWork work = {self->shape, self->keeps_subject ? info.subject : (PictureSubject){0}};
    describe_shaped(&self->shape, &info);
    if (self->still)
        return request_relabel(request_ref(self->still), &info, error);
    Request *input = clip_request(clip->input, index, input_needs, error);
    if (!input || !needs_picture(needs))
        return request_relabel(input, &info, error);
    Request *shaped = request_add_input(request_new(&info, shape_frame, sizeof work, error), input, error);
    if (!shaped)
        return NULL;
    *(ShapeWork *)shaped->data = work;
    if (info.is_still)
        self->still = request_ref(shaped);
    return shaped;
}

static void close_shape(Clip *clip) {
    request_release(((ShapeClip *)clip)->still);
}

static Clip *new_shape(Clip *input, const InputShape *shape, bool keeps_subject, Error *error) {
    static const ClipKind kind = {describe, request, .close = close_shape};
    if (!input || !input_shape_is_used(shape))
        return input;
    ShapeClip *self = clip_new(&kind, sizeof *self, input, error);
    if (!self)
        return NULL;
    self->shape = *shape;
    self->keeps_subject = keeps_subject;
    return &self->clip;
}

// The crop comes first, so that the subject is looked for in what it leaves.
Clip *shape_clip(Clip *input, InputShape shape, const MovingOptions *subject, bool is_auto, Error *error) {
    const double *given = subject->values.subject;
    bool keeps_subject = isnan(given[0]) ? is_auto : option_named_numbers(given) != SUBJECT_CENTER;
    if (!keeps_subject || (!shape.aspect && !shape.cover.width))
        return new_shape(input, &shape, false, error);
    input = subject_clip(new_shape(input, &(InputShape){shape.crop}, false, error), subject, error);
    shape.crop = (Rect){0};
    return new_shape(input, &shape, true, error);
}
