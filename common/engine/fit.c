#include "engine/fit.h"

#include "image/resample.h"

#include <string.h>

typedef struct {
    Clip clip;
    Request *first_size; // a frame with no pixels; a photo's size is sure only once it is made
} FitClip;

enum { PICTURE, FIRST_SIZE };

static bool copy_size(Request *request, Error *error) {
    (void)error;
    request->frame.width = request->inputs[0]->frame.width;
    request->frame.height = request->inputs[0]->frame.height;
    return true;
}

static bool centre_in(Frame *frame, Size size, Error *error) {
    Frame whole = {0};
    if (!frame_shape(&whole, size.width, size.height, frame->channels, error))
        return false;
    memset(whole.pixels, 0, frame_bytes(&whole));
    int left = (size.width - frame->width) / 2, top = (size.height - frame->height) / 2;
    for (int y = 0; y < frame->height; y++)
        memcpy(frame_pixel(&whole, left, top + y), frame_row(frame, y), frame_row_bytes(frame));
    frame_swap(frame, &whole);
    frame_free(&whole);
    return true;
}

bool fit_into(Frame *frame, Size size, Error *error) {
    Size own = frame_size(frame);
    if (size_equal(own, size))
        return true;
    Size inner = resample_same_shape(own, size) ? size : resample_scale_into(own, size);
    frame_drop_extras(frame);
    return resample_in_place(frame, inner, RESAMPLE_SHARP, error) && centre_in(frame, size, error);
}

static bool fit_frame(Request *request, Error *error) {
    Size size = frame_size(&request->inputs[FIRST_SIZE]->frame);
    Frame frame = {0};
    request_take_frame(request->inputs[PICTURE], &frame);
    request->frame.info = frame.info;
    bool ok = fit_into(&frame, size, error);
    request_give_frame(request, &frame);
    return ok;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    FitClip *self = (FitClip *)clip;
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    Request *picture = clip_request(clip->input, index, needs, error);
    if (!picture || !needs_picture(needs))
        return picture;
    if (!self->first_size) {
        self->first_size = request_add_input(request_new(&info, copy_size, 0, error), request_ref(picture), error);
        if (!self->first_size) {
            request_release(picture);
            return NULL;
        }
        self->first_size->bytes = 0;
    }
    Request *fitted = request_add_input(request_new(&info, fit_frame, 0, error), picture, error);
    return request_add_input(fitted, request_ref(self->first_size), error);
}

static void close_fit(Clip *clip) {
    request_release(((FitClip *)clip)->first_size);
}

Clip *fit_clip(Clip *input, Error *error) {
    static const ClipKind kind = {.request = request, .close = close_fit};
    FitClip *self = input ? clip_new(&kind, sizeof *self, input, error) : NULL;
    return self ? &self->clip : NULL;
}
