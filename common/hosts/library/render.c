// Frames and sound, from and to the host's memory.
#include "base/pool.h"
#include "engine/fit.h"
#include "hosts/library/chain.h"

#include <stdatomic.h>
#include <string.h>

enum { LEAST_RATE = 4000, MOST_RATE = 768000, MOST_CHANNELS = 64 };

// A frame that comes later than this after the last is a jump, as in an editor's timeline.
static const Ticks LONGEST_STEP = TICKS_PER_SECOND;
static const double LATEST_SECONDS = 1e6;

typedef struct {
    BendkitFrame from, to;
    atomic_bool shows_through;
} PixelCopy;

static BendkitFrame view_of(const Frame *frame) {
    return (BendkitFrame){frame->pixels, frame->width, frame->height, frame->channels, (ptrdiff_t)frame->stride};
}

static uint8_t *row_of(const BendkitFrame *frame, int y) {
    return frame->pixels + y * (frame->stride ? frame->stride : (ptrdiff_t)frame->width * frame->channels);
}

// Four bytes are moved at a time, but for the row's last pixel.
static void convert_row(uint8_t *to, int to_channels, const uint8_t *from, int from_channels, int width) {
    for (int x = 0; x < width; x++, to += to_channels, from += from_channels) {
        if (x + 1 < width)
            memcpy(to, from, 4);
        else
            memcpy(to, from, 3);
        if (to_channels == 4)
            to[3] = 255;
    }
}

static void copy_band(void *context, int top, int bottom) {
    const PixelCopy *copy = context;
    int width = copy->from.width;
    for (int y = top; y < bottom; y++) {
        if (copy->from.channels == copy->to.channels)
            memcpy(row_of(&copy->to, y), row_of(&copy->from, y), (size_t)width * (size_t)copy->to.channels);
        else if (copy->to.channels == 4)
            convert_row(row_of(&copy->to, y), 4, row_of(&copy->from, y), 3, width);
        else
            convert_row(row_of(&copy->to, y), 3, row_of(&copy->from, y), 4, width);
    }
}

static void find_alpha_band(void *context, int top, int bottom) {
    PixelCopy *copy = context;
    for (int y = top; y < bottom && !copy->shows_through; y++) {
        const uint8_t *row = row_of(&copy->from, y);
        uint8_t least = 255;
        for (int x = 0; x < copy->from.width; x++)
            least &= row[4 * x + 3];
        if (least < 255)
            copy->shows_through = true;
    }
}

static bool check_frame(const BendkitFrame *frame, Error *error) {
    if (!frame->pixels)
        return FAIL_USAGE(error, "the frame has no pixels");
    if (frame->channels != 3 && frame->channels != 4)
        return FAIL_USAGE(error, "a frame has 3 or 4 channels, not %d", frame->channels);
    if (!frame_check_size(frame->width, frame->height, error))
        return false;
    ptrdiff_t row_bytes = (ptrdiff_t)frame->width * frame->channels;
    if (frame->stride != 0 && frame->stride > -row_bytes && frame->stride < row_bytes)
        return FAIL_USAGE(error, "a stride of %td bytes is less than a row's %td", frame->stride, row_bytes);
    return true;
}

// Alpha that is all opaque is dropped, so that the effects see what they would of a video or a photo.
static bool copy_in(Frame *frame, const BendkitFrame *in, Error *error) {
    PixelCopy copy = {*in};
    if (in->channels == 4)
        pool_rows(in->height, in->width, find_alpha_band, &copy);
    if (!frame_shape(frame, in->width, in->height, copy.shows_through ? 4 : 3, error))
        return false;
    copy.to = view_of(frame);
    pool_rows(in->height, in->width, copy_band, &copy);
    return true;
}

static bool copy_out(BendkitChain *self, const BendkitFrame *out, Error *error) {
    Frame *result = &self->result;
    if (!result->pixels)
        return FAIL_USAGE(error, "no result is waiting to be taken");
    if (!check_frame(out, error) || !fit_into(result, (Size){out->width, out->height}, error))
        return false;
    if (result->channels > out->channels) {
        if (!frame_make_writable(result, error))
            return false;
        frame_flatten(result, self->run->options.stage.background);
    }
    pool_rows(out->height, out->width, copy_band, &(PixelCopy){view_of(result), *out});
    frame_free(result);
    return true;
}

// The effects see it as they would a frame of a pipe. Unless the host has given a rate, a frame is taken to last as
// long as the step to it.
static FrameInfo place_frame(BendkitChain *self, double seconds) {
    const FrameInfo *last = &self->pushed.last;
    bool has_rate = self->rate.numerator > 0;
    Ticks duration = last->duration > 0 ? last->duration : TICKS_PER_SECOND / DEFAULT_FPS;
    if (has_rate)
        duration = ticks_of_index(1, self->rate);
    Ticks time = seconds < 0 ? last->time + last->duration : ticks_from_seconds(seconds), step = time - last->time;
    bool follows = last->duration > 0 && step > 0 && (step <= LONGEST_STEP || step <= 2 * duration);
    if (follows && !has_rate)
        duration = step;
    int64_t number = (time + duration / 2) / duration;
    if (follows && !has_rate)
        number = last->index + INT64_C(1);
    if (!follows)
        pushed_chain_restart(&self->pushed);
    return (FrameInfo){.index = (int)(number % (self->pushed.count > 0 ? self->pushed.count : INT_MAX - 1)),
                       .time = time,
                       .duration = duration,
                       .name = "-",
                       .is_timed = has_rate || time > 0};
}

static bool render(BendkitChain *self, const BendkitFrame *in, double seconds, BendkitFrame *out, Error *error) {
    Frame *frame = &self->result;
    frame_free(frame);
    if (!(seconds <= LATEST_SECONDS))
        return FAIL_USAGE(error, "a frame's time is at most %.0f seconds, not %g", LATEST_SECONDS, seconds);
    if ((in && !check_frame(in, error)) || (out->pixels && !check_frame(out, error)))
        return false;
    if (!library_chain_expect(self, in, error))
        return false;
    const Chain *chain = &self->run->chain;
    if (!in && chain->plan.reads_input)
        return FAIL_USAGE(error, "%s needs a picture", chain->stages[0]->effect->command.name);
    if (in && !copy_in(frame, in, error))
        return false;
    frame->info = place_frame(self, seconds);
    if (!pushed_chain_render(&self->pushed, frame, error)) {
        frame_free(frame);
        return false;
    }
    if (out->pixels)
        return copy_out(self, out, error);
    *out = (BendkitFrame){NULL, frame->width, frame->height, frame->channels};
    return true;
}

int bendkit_render(BendkitChain *chain, const BendkitFrame *in, double seconds, BendkitFrame *out,
                   BendkitError *error) {
    Error cause;
    locale_t host_locale = guest_enter();
    return guest_leave(host_locale, render(chain, in, seconds, out, &cause), &cause, error);
}

int bendkit_take(BendkitChain *chain, const BendkitFrame *out, BendkitError *error) {
    Error cause;
    locale_t host_locale = guest_enter();
    return guest_leave(host_locale, copy_out(chain, out, &cause), &cause, error);
}

static bool treat(BendkitChain *self, const BendkitSound *block, Error *error) {
    if (block->rate < LEAST_RATE || block->rate > MOST_RATE)
        return FAIL_USAGE(error, "a sound's rate is from %d to %d Hz, not %d", LEAST_RATE, MOST_RATE, block->rate);
    if (block->channels < 1 || block->channels > MOST_CHANNELS)
        return FAIL_USAGE(error, "a sound has 1 to %d channels, not %d", MOST_CHANNELS, block->channels);
    if (!block->samples && block->length > 0)
        return FAIL_USAGE(error, "the sound has no samples");
    size_t bytes = block->length * (size_t)block->channels * sizeof(float);
    Sound sound = {block->rate, block->channels, {(uint8_t *)block->samples, bytes, bytes}};
    return library_chain_expect(self, self->run->chain.context.has_picture, error) &&
           pushed_chain_treat(&self->pushed, &sound, error);
}

int bendkit_treat(BendkitChain *chain, const BendkitSound *sound, BendkitError *error) {
    Error cause;
    locale_t host_locale = guest_enter();
    return guest_leave(host_locale, treat(chain, sound, &cause), &cause, error) < 0 ? -1 : chain->pushed.sound.delay;
}
