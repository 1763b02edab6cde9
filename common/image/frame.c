#include "image/frame.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"

#include <string.h>

struct PixelBlock {
    atomic_int users;
    uint8_t *bytes;
    size_t capacity;
};

bool frame_check_size(int64_t width, int64_t height, Error *error) {
    long long w = width, h = height;
    if (w < 1 || h < 1)
        return FAIL(error, "a picture of %lldx%lld has no pixels", w, h);
    if (w > FRAME_MAX_SIDE || h > FRAME_MAX_SIDE)
        return FAIL(error, "%lldx%lld is over the limit of %d pixels a side", w, h, FRAME_MAX_SIDE);
    if ((double)(w * h) > frame_max_pixels)
        return FAIL_BECAUSE(error, CAUSE_PIXEL_LIMIT, "%lldx%lld is over the limit of %g megapixels", w, h,
                            frame_max_pixels / 1e6);
    return true;
}

static bool is_shared(const Frame *frame) {
    return frame->block && frame->block->users > 1;
}

static void release_pixels(Frame *frame) {
    if (frame->block && --frame->block->users == 0) {
        free(frame->block->bytes);
        free(frame->block);
    }
    frame->block = NULL;
    frame->pixels = NULL;
}

static bool replace_pixels(Frame *frame, size_t bytes, Error *error) {
    release_pixels(frame);
    uint8_t *pixels = memory_array(bytes, 1, error);
    if (!pixels)
        return false;
    frame->block = malloc(sizeof *frame->block);
    if (!frame->block) {
        free(pixels);
        return FAIL(error, "out of memory");
    }
    *frame->block = (struct PixelBlock){1, pixels, bytes};
    return true;
}

bool frame_shape(Frame *frame, int64_t width, int64_t height, int channels, Error *error) {
    if (!frame_check_size(width, height, error))
        return false;
    size_t bytes = (size_t)(width * height * channels);
    size_t room = frame->block ? frame->block->capacity : frame_bytes(frame);
    bool keeps_memory = frame->pixels && !is_shared(frame) && bytes <= room;
    if (!keeps_memory && !replace_pixels(frame, bytes, error))
        return false;
    if (frame->block)
        frame->pixels = frame->block->bytes;
    frame->width = (int)width;
    frame->height = (int)height;
    frame->channels = channels;
    frame->stride = frame_row_bytes(frame);
    return true;
}

void frame_drop_extras(Frame *frame) {
    FrameExtras *extras = frame->extras;
    frame->extras = NULL;
    if (!extras || --extras->users > 0)
        return;
    buffer_free(&extras->source_jpeg);
    buffer_free(&extras->encoded);
    buffer_free(&extras->deep);
    buffer_free(&extras->comment);
    free(extras);
}

FrameExtras *frame_add_extras(Frame *frame, Error *error) {
    frame_drop_extras(frame);
    frame->extras = memory_zeroed(1, sizeof *frame->extras, error);
    if (frame->extras)
        frame->extras->users = 1;
    return frame->extras;
}

const FrameExtras *frame_extras(const Frame *frame) {
    static const FrameExtras none;
    return frame->extras ? frame->extras : &none;
}

void frame_free(Frame *frame) {
    release_pixels(frame);
    frame_drop_extras(frame);
    *frame = (Frame){0};
}

void frame_ref(Frame *to, const Frame *from) {
    Frame old = *to;
    *to = *from;
    if (to->block)
        to->block->users++;
    if (to->extras)
        to->extras->users++;
    frame_free(&old);
}

void frame_move(Frame *to, Frame *from) {
    frame_free(to);
    *to = *from;
    *from = (Frame){0};
}

void frame_swap(Frame *a, Frame *b) {
    Frame old_a = *a;
    *a = (Frame){b->width, b->height, b->channels, b->pixels, b->stride, b->block, a->extras, a->info};
    *b =
        (Frame){old_a.width, old_a.height, old_a.channels, old_a.pixels, old_a.stride, old_a.block, b->extras, b->info};
}

bool frame_copy(Frame *to, const Frame *from, Error *error) {
    if (!frame_shape(to, from->width, from->height, from->channels, error))
        return false;
    for (int y = 0; y < from->height; y++)
        memcpy(frame_row(to, y), frame_row(from, y), to->stride);
    return true;
}

bool frame_make_writable(Frame *frame, Error *error) {
    if (is_shared(frame)) {
        Frame own = {0};
        if (!frame_copy(&own, frame, error))
            return false;
        frame_swap(frame, &own);
        frame_free(&own);
    }
    size_t row_bytes = frame_row_bytes(frame);
    for (int y = 1; frame->stride != row_bytes && y < frame->height; y++)
        memmove(frame->pixels + row_bytes * (size_t)y, frame_row(frame, y), row_bytes);
    frame->stride = row_bytes;
    return true;
}

bool frame_roll(Frame *to, const Frame *from, double right, double down, Error *error) {
    if (!frame_shape(to, from->width, from->height, from->channels, error))
        return false;
    size_t stride = frame_row_bytes(from),
           shift = (size_t)wrap_int((int)fmod(round(right), from->width), from->width) * (size_t)from->channels;
    int rows = (int)fmod(round(down), from->height);
    for (int y = 0; y < from->height; y++) {
        const uint8_t *row = frame_row(from, wrap_int(y - rows, from->height));
        memcpy(frame_row(to, y) + shift, row, stride - shift);
        memcpy(frame_row(to, y), row + stride - shift, shift);
    }
    return true;
}

bool frame_add_alpha(Frame *frame, Error *error) {
    if (frame->channels == 4)
        return true;
    Frame wide = {0};
    if (!frame_shape(&wide, frame->width, frame->height, 4, error))
        return false;
    for (size_t i = 0, count = frame_bytes(frame) / 3; i < count; i++) {
        memcpy(wide.pixels + 4 * i, frame->pixels + 3 * i, 4);
        wide.pixels[4 * i + 3] = 255;
    }
    frame_swap(frame, &wide);
    frame_free(&wide);
    return true;
}

void frame_flatten(Frame *frame, Color background) {
    if (frame->channels == 3)
        return;
    uint8_t *to = frame->pixels;
    for (const uint8_t *from = to, *end = from + frame_bytes(frame); from < end; from += 4, to += 3) {
        unsigned r = from[0], g = from[1], b = from[2], alpha = from[3], rest = 255 - alpha;
        to[0] = (uint8_t)((r * alpha + background.r * rest + 127) / 255);
        to[1] = (uint8_t)((g * alpha + background.g * rest + 127) / 255);
        to[2] = (uint8_t)((b * alpha + background.b * rest + 127) / 255);
    }
    frame->channels = 3;
    frame->stride = frame_row_bytes(frame);
}

void frame_unpremultiply(Frame *frame) {
    for (uint8_t *pixel = frame->pixels, *end = pixel + frame_bytes(frame); pixel < end; pixel += 4)
        for (int c = 0; c < 3 && pixel[3] > 0 && pixel[3] < 255; c++)
            pixel[c] = (uint8_t)min_int((pixel[c] * 255 + pixel[3] / 2) / pixel[3], 255);
}

void frame_drop_unused_alpha(Frame *frame) {
    for (size_t i = 3; frame->channels == 4 && i < frame_bytes(frame); i += 4)
        if (frame->pixels[i] < 255)
            return;
    frame_flatten(frame, (Color){0});
}

Rect frame_clip(const Frame *frame, Rect area) {
    int left = max_int(area.x, 0), right = min_int(area.x + area.width, frame->width);
    int top = max_int(area.y, 0), bottom = min_int(area.y + area.height, frame->height);
    return left < right && top < bottom ? (Rect){left, top, right - left, bottom - top} : (Rect){0};
}

bool frame_narrow(Frame *frame, Rect area, Error *error) {
    Rect kept = frame_clip(frame, area);
    if (kept.width == 0)
        return FAIL(error, "the crop %dx%d+%d+%d lies outside the %dx%d picture", area.width, area.height, area.x,
                    area.y, frame->width, frame->height);
    frame->pixels = frame_pixel(frame, kept.x, kept.y);
    frame->width = kept.width;
    frame->height = kept.height;
    return true;
}

bool frame_crop(Frame *frame, Rect area, Error *error) {
    return frame_narrow(frame, area, error) && frame_make_writable(frame, error);
}

typedef struct {
    Frame upright;
    const uint8_t *corner; // the stored pixel that belongs at the top left
    ptrdiff_t right, down; // bytes from a stored pixel to its upright neighbours
} Turn;

// Goes by tiles, so that a quarter turn reads each cache line once.
static void turn_band(void *context, int top, int bottom) {
    enum { TILE = 64 };
    const Turn *turn = context;
    int width = turn->upright.width, channels = turn->upright.channels;
    for (int left = 0; left < width; left += TILE) {
        for (int y = top; y < bottom; y++) {
            uint8_t *to = frame_pixel(&turn->upright, left, y);
            for (int x = left; x < min_int(left + TILE, width); x++, to += channels) {
                const uint8_t *from = turn->corner + y * turn->down + x * turn->right;
                memcpy(to, from, 3);
                to[channels - 1] = from[channels - 1];
            }
        }
    }
}

bool frame_orient(Frame *frame, int orientation, Error *error) {
    if (orientation < 2 || orientation > 8)
        return true;
    bool transposed = orientation >= 5;
    bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    ptrdiff_t across = from_right ? -frame->channels : frame->channels;
    ptrdiff_t along = (ptrdiff_t)frame_row_bytes(frame) * (from_bottom ? -1 : 1);
    Turn turn = {.corner = frame_pixel(frame, from_right ? frame->width - 1 : 0, from_bottom ? frame->height - 1 : 0),
                 .right = transposed ? along : across,
                 .down = transposed ? across : along};
    if (!frame_shape(&turn.upright, transposed ? frame->height : frame->width,
                     transposed ? frame->width : frame->height, frame->channels, error))
        return false;
    pool_rows(turn.upright.height, turn.upright.width, turn_band, &turn);
    frame_swap(frame, &turn.upright);
    frame_free(&turn.upright);
    return true;
}
