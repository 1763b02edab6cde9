#include "engine/dissolve.h"

#include "image/blend.h"

static bool dissolve(Request *request, Error *error) {
    Frame to = {0};
    request_take_frame(request->inputs[1], &to);
    frame_drop_extras(&to);
    bool ok = blend_fade(&request->inputs[0]->frame, &to, (BlendShare){*(const double *)request->data}, error);
    request_give_frame(request, &to);
    return ok;
}

Request *dissolve_request(Request *from, Request *to, double share, const FrameInfo *info, Error *error) {
    Request *request = from && to ? request_new(info, dissolve, sizeof share, error) : NULL;
    if (request)
        *(double *)request->data = share;
    return request_add_input(request_add_input(request, from, error), to, error);
}
