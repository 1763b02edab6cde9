#include "fx/ntscify/television.h"

#include "base/maths.h"
#include "fx/ntscify/faults.h"
#include "fx/ntscify/nes.h"
#include "fx/ntscify/screen.h"
#include "fx/ntscify/signal.h"
#include "image/resample.h"

#include <string.h>

enum { ROOMY_WIDTH = 640, ROOMY_HEIGHT = 480 };
#define NES_PIXEL_ASPECT (8.0 / 7)

// The picture on its way through; `now` is the input or one of the two spares.
typedef struct {
    const Frame *now;
    Frame spares[2];
} FrameSwap;

// The spare that is free, which becomes `now`; *from is what was.
static Frame *chain_next(FrameSwap *chain, const Frame **from) {
    Frame *next = &chain->spares[chain->now == chain->spares];
    *from = chain->now;
    chain->now = next;
    return next;
}

static bool chain_resize(FrameSwap *chain, Size size, ResampleFilter filter, Error *error) {
    const Frame *from;
    if (size.width == chain->now->width && size.height == chain->now->height)
        return true;
    Frame *to = chain_next(chain, &from);
    return resample(to, from, size, filter, error);
}

// Each frame brings one field; the other is still that of the frame before.
static bool weave_fields(FrameSwap *chain, const SignalContext *context, Error *error) {
    const Frame *from;
    Frame *woven = chain_next(chain, &from), *last = context->last_lines;
    if (!frame_copy(woven, from, error))
        return false;
    for (int y = 1 - context->frame % 2; last->width == from->width && last->height == from->height && y < from->height;
         y += 2)
        memcpy(frame_row(woven, y), frame_row(last, y), frame_stride(last));
    return frame_copy(last, from, error);
}

// The signal carries no alpha, so colours go through multiplied by it.
static bool darken_by_alpha(FrameSwap *chain, Error *error) {
    const Frame *from;
    Frame *to = chain_next(chain, &from);
    if (!frame_copy(to, from, error))
        return false;
    frame_flatten(to, (Color){0});
    return true;
}

static bool restore_alpha(Frame *out, const Frame *in, Frame *spare, Error *error) {
    if (!resample(spare, in, (Size){out->width, out->height}, RESAMPLE_AREA, error))
        return false;
    const uint8_t *from = out->pixels;
    for (uint8_t *to = spare->pixels, *end = to + frame_bytes(spare); to < end; to += 4, from += 3)
        for (int c = 0; c < 3; c++)
            to[c] = to[3] ? (uint8_t)min_int(255, (from[c] * 255 + to[3] / 2) / to[3]) : 0;
    frame_swap(out, spare);
    return true;
}

// The console's own signal stands in for encoding and decoding, so only later stages are left to run.
static Television after_nes(Television television) {
    television.artifacts = television.fringing = 0;
    television.controls = (PictureControls){.saturation = 1, .contrast = 1};
    return television;
}

static bool transmit(FrameSwap *chain, const Television *television, const SignalContext *context, int width,
                     bool blocky, Error *error) {
    const Frame *from;
    Television rest = television->standard == STANDARD_NES ? after_nes(*television) : *television;
    Frame *to = chain_next(chain, &from);
    if (television->standard == STANDARD_NES) {
        if (!nes_transmit(to, from, width, television, context, error))
            return false;
        if (!signal_changes_clean_input(&rest))
            return true;
        to = chain_next(chain, &from);
    }
    if (!signal_transmit(to, from, width, blocky, &rest, context, error))
        return false;
    faults_slip_lines(to, &rest, context);
    return true;
}

static int choose_scale(Size in, const Television *television) {
    if (television->scale > 0)
        return television->scale;
    return max_int(television->standard == STANDARD_NES && in.height < ROOMY_HEIGHT ? 2 : 1,
                   min_int(ROOMY_WIDTH / max_int(in.width, 1), ROOMY_HEIGHT / max_int(in.height, 1)));
}

Size television_size(Size in, const Television *television) {
    int scale = choose_scale(in, television);
    double pixel_aspect = television->standard == STANDARD_NES ? NES_PIXEL_ASPECT : 1;
    return (Size){(int)lround(in.width * scale * pixel_aspect), in.height * scale};
}

static bool run_chain(FrameSwap *chain, Frame *out, const Television *television, const SignalContext *context,
                      Error *error) {
    const Frame *in = chain->now;
    bool nes = television->standard == STANDARD_NES;
    int scale = choose_scale(frame_size(in), television);
    Size size = television_size(frame_size(in), television);
    int lines = nes ? in->height : min_int(television->lines, size.height);
    if (!frame_check_size(size.width, size.height, error) || (in->channels == 4 && !darken_by_alpha(chain, error)) ||
        !chain_resize(chain, (Size){in->width, lines}, lines > in->height ? RESAMPLE_AREA : RESAMPLE_SHARP, error) ||
        (television->interlace && !weave_fields(chain, context, error)) ||
        !transmit(chain, television, context, size.width, scale > 1, error) ||
        !chain_resize(chain, size, nes ? RESAMPLE_AREA : RESAMPLE_SHARP, error))
        return false;
    frame_swap(out, &chain->spares[chain->now != chain->spares]);
    // A television shows half of its lines at a time.
    int pitch = nes ? scale : (int)lround(2.0 * size.height / lines);
    return (in->channels == 3 || restore_alpha(out, in, chain->spares, error)) &&
           screen_apply(out, &television->screen, max_int(pitch, 2), error);
}

bool television_show(Frame *out, const Frame *in, const Television *television, const SignalContext *context,
                     Error *error) {
    Frame moved = {0};
    bool scrolls = television->scroll[0] != 0 || television->scroll[1] != 0;
    FrameSwap chain = {.now = scrolls ? &moved : in};
    bool ok = (!scrolls || frame_roll(&moved, in, television->scroll[0] * context->frame,
                                      television->scroll[1] * context->frame, error)) &&
              run_chain(&chain, out, television, context, error);
    frame_free(&chain.spares[0]);
    frame_free(&chain.spares[1]);
    frame_free(&moved);
    return ok;
}
