#include "fx/ntscify/television.h"

#include "base/maths.h"
#include "fx/ntscify/camcorder.h"
#include "fx/ntscify/faults.h"
#include "fx/ntscify/nes.h"
#include "fx/ntscify/nes_colors.h"
#include "fx/ntscify/osd.h"
#include "fx/ntscify/screen.h"
#include "fx/ntscify/signal.h"
#include "image/resample.h"

#include <string.h>

// A small picture is enlarged as many whole times as fit in one of these.
static const Size ROOM_FOR_SIGNAL = {640, 480}, ROOM_FOR_SCANLINES = {1920, 1080};

enum { CONSOLE_LINES = 240, CONSOLE_VISIBLE_LINES = 224 };
#define NES_PIXEL_ASPECT (8.0 / 7)

// The picture on its way through; `now` is the input or one of the two spares.
typedef struct {
    const Frame *now;
    Frame spares[2];
} FrameSwap;

// The spare that is free, which becomes `now`; *from is what was.
static Frame *swap_next(FrameSwap *frames, const Frame **from) {
    Frame *next = &frames->spares[frames->now == frames->spares];
    *from = frames->now;
    frames->now = next;
    return next;
}

static bool swap_resize(FrameSwap *frames, Size size, ResampleFilter filter, Error *error) {
    const Frame *from;
    if (size.width == frames->now->width && size.height == frames->now->height)
        return true;
    Frame *to = swap_next(frames, &from);
    return resample(to, from, size, filter, error);
}

// Each frame brings one field; the other is still that of the frame before.
static bool weave_fields(FrameSwap *frames, const SignalContext *context, Error *error) {
    const Frame *from;
    Frame *woven = swap_next(frames, &from), *last = context->last_lines;
    if (!frame_copy(woven, from, error))
        return false;
    for (int y = 1 - context->frame % 2; last->width == from->width && last->height == from->height && y < from->height;
         y += 2)
        memcpy(frame_row(woven, y), frame_row(last, y), frame_row_bytes(last));
    return frame_copy(last, from, error);
}

// The signal carries no alpha, so colours go through multiplied by it.
static bool darken_by_alpha(FrameSwap *frames, Error *error) {
    const Frame *from;
    Frame *to = swap_next(frames, &from);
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

static bool transmit(FrameSwap *frames, const Television *television, const SignalContext *context, int width,
                     bool blocky, Error *error) {
    const Frame *from;
    Television rest = television->standard == STANDARD_NES ? after_nes(*television) : *television;
    Frame *to = swap_next(frames, &from);
    if (television->standard == STANDARD_NES) {
        if (!nes_transmit(to, from, width, television, context, error))
            return false;
        if (!signal_changes_clean_input(&rest))
            return true;
        to = swap_next(frames, &from);
    }
    if (!signal_transmit(to, from, width, blocky, &rest, context, error))
        return false;
    faults_slip_lines(to, &rest, context);
    return true;
}

static int choose_scale(Size in, const Television *television) {
    if (television->scale > 0)
        return television->scale;
    Size room = television->source_lines ? ROOM_FOR_SCANLINES : ROOM_FOR_SIGNAL;
    return max_int(television->standard == STANDARD_NES && in.height < ROOM_FOR_SIGNAL.height ? 2 : 1,
                   min_int(room.width / max_int(in.width, 1), room.height / max_int(in.height, 1)));
}

// Without the bars that fill it out to a given size.
static Size picture_size(Size in, const Television *television) {
    int scale = choose_scale(in, television);
    double pixel_aspect = television->standard == STANDARD_NES ? NES_PIXEL_ASPECT : 1;
    Size size = {(int)lround(in.width * scale * pixel_aspect), in.height * scale};
    return television->size.width ? resample_scale_into(size, television->size) : size;
}

Size television_size(Size in, const Television *television) {
    return television->size.width ? television->size : picture_size(in, television);
}

// Art keeps its rows. A photo, or anything far taller than a game, gets the console's.
static int choose_nes_lines(const Frame *in, const Television *television) {
    if (television->source_lines || in->height <= CONSOLE_LINES)
        return in->height;
    if (nes_colors_is_photo(in))
        return CONSOLE_LINES;
    if (in->height <= 2 * CONSOLE_LINES)
        return in->height;
    return in->height % CONSOLE_VISIBLE_LINES == 0 ? CONSOLE_VISIBLE_LINES : CONSOLE_LINES;
}

// The console's pixels shrink both ways alike.
static int nes_width(const Frame *in, int lines) {
    return max_int(1, (int)lround((double)in->width * lines / in->height));
}

static int choose_lines(const Frame *frame, Size out, const Television *television) {
    Size in = frame_size(frame);
    if (television->standard == STANDARD_NES)
        return choose_nes_lines(frame, television);
    if (!television->source_lines)
        return min_int(television->lines, out.height);
    if (screen_fits_lines(in.height, out.height))
        return in.height;
    return clamp_int(out.height / 3, 1, CONSOLE_LINES);
}

// What is recorded: the camera's picture under the display. It is made at the signal's own resolution.
static bool record(Frame *to, const Frame *in, Size shown, int lines, const Television *television,
                   const SignalContext *context, Error *error) {
    bool films = camcorder_is_used(&television->camcorder);
    double aspect = (double)shown.width / shown.height;
    Size size = {television->standard == STANDARD_NES ? nes_width(in, lines) : signal_samples(television->standard),
                 lines};
    if (!resample(to, in, size, films || shown.height <= in->height ? RESAMPLE_SHARP : RESAMPLE_AREA, error))
        return false;
    if (films && !camcorder_film(to, &television->camcorder, aspect, context, error))
        return false;
    osd_draw(to, television, aspect, context);
    return true;
}

static bool send_to_screen(FrameSwap *frames, Frame *out, Size size, int lines, bool blocky,
                           const Television *television, const SignalContext *context, Error *error) {
    const Frame *in = frames->now;
    bool has_alpha = in->channels == 4;
    if (has_alpha && !darken_by_alpha(frames, error))
        return false;
    Size sent = {television->standard == STANDARD_NES ? nes_width(in, lines) : in->width, lines};
    if (!swap_resize(frames, sent, lines > in->height ? RESAMPLE_AREA : RESAMPLE_SHARP, error))
        return false;
    if (television->interlace && !weave_fields(frames, context, error))
        return false;
    if (!transmit(frames, television, context, size.width, blocky, error))
        return false;
    bool holds_rows = television->standard == STANDARD_NES || television->source_lines;
    if (!screen_draws_lines(&television->screen, lines, size.height) &&
        !swap_resize(frames, size, holds_rows ? RESAMPLE_AREA : RESAMPLE_SHARP, error))
        return false;
    frame_swap(out, &frames->spares[frames->now != frames->spares]);
    if (has_alpha && !restore_alpha(out, in, frames->spares, error))
        return false;
    return screen_apply(out, &television->screen, lines, size.height, error);
}

// The bars are black, or clear where there is alpha.
static bool add_bars(Frame *frame, Size size, Frame *spare, Error *error) {
    if (size_equal(frame_size(frame), size))
        return true;
    if (!frame_shape(spare, size.width, size.height, frame->channels, error))
        return false;
    memset(spare->pixels, 0, frame_bytes(spare));
    int left = (size.width - frame->width) / 2, top = (size.height - frame->height) / 2;
    for (int y = 0; y < frame->height; y++)
        memcpy(frame_pixel(spare, left, top + y), frame_row(frame, y), frame_row_bytes(frame));
    frame_swap(frame, spare);
    return true;
}

bool television_show(Frame *out, const Frame *in, const Television *television, const SignalContext *context,
                     Error *error) {
    Television now = *television;
    now.faults = faults_of_frame(television, context);
    Size size = picture_size(frame_size(in), &now);
    int lines = choose_lines(in, size, &now);
    Frame moved = {0}, recorded = {0};
    FrameSwap frames = {.now = in};
    bool ok = frame_check_size(size.width, size.height, error);
    if (ok && (now.scroll[0] != 0 || now.scroll[1] != 0)) {
        ok = frame_roll(&moved, in, now.scroll[0] * context->frame, now.scroll[1] * context->frame, error);
        frames.now = &moved;
    }
    if (ok && (camcorder_is_used(&now.camcorder) || osd_is_used(&now))) {
        ok = record(&recorded, frames.now, size, lines, &now, context, error);
        frames.now = &recorded;
    }
    ok = ok && send_to_screen(&frames, out, size, lines, size.height >= 2 * in->height, &now, context, error) &&
         add_bars(out, television_size(frame_size(in), &now), frames.spares, error);
    frame_free(&frames.spares[0]);
    frame_free(&frames.spares[1]);
    frame_free(&recorded);
    frame_free(&moved);
    return ok;
}
