// A picture in memory: 8-bit sRGB, rows packed top to bottom, RGB or RGBA with straight alpha.
// A zeroed Frame is empty. A frame owns its pixels and keeps them when it is given a new shape that fits.
#pragma once
#include "base/error.h"
#include "base/geometry.h"
#include "base/shared.h"
#include "image/color/color.h"

#include <stddef.h>

enum { FRAME_MAX_SIDE = 65500 };

typedef struct Frame {
    int width, height;
    int channels;    // 3 or 4
    uint8_t *pixels; // followed by MEMORY_SLACK readable bytes
    size_t capacity;
} Frame;

// The largest picture that frame_check_size allows. Set once, before any work.
PROCESS_WIDE extern double frame_max_pixels;

// Refuses an empty picture and one past the limits.
bool frame_check_size(int64_t width, int64_t height, Error *error);

// Gives the frame this shape, if it is within the limits. The pixels are undefined.
bool frame_shape(Frame *frame, int64_t width, int64_t height, int channels, Error *error);
void frame_free(Frame *frame);

static inline Size frame_size(const Frame *frame) {
    return (Size){frame->width, frame->height};
}
static inline size_t frame_stride(const Frame *frame) {
    return (size_t)frame->width * (size_t)frame->channels;
}
static inline size_t frame_bytes(const Frame *frame) {
    return frame_stride(frame) * (size_t)frame->height;
}
static inline uint8_t *frame_row(const Frame *frame, int y) {
    return frame->pixels + frame_stride(frame) * (size_t)y;
}
static inline uint8_t *frame_pixel(const Frame *frame, int x, int y) {
    return frame_row(frame, y) + (size_t)x * (size_t)frame->channels;
}

static inline Color frame_get(const Frame *frame, int x, int y) {
    const uint8_t *pixel = frame_pixel(frame, x, y);
    return (Color){pixel[0], pixel[1], pixel[2], frame->channels == 4 ? pixel[3] : 255};
}

static inline void frame_set(Frame *frame, int x, int y, Color color) {
    uint8_t *pixel = frame_pixel(frame, x, y);
    pixel[0] = color.r;
    pixel[1] = color.g;
    pixel[2] = color.b;
    if (frame->channels == 4)
        pixel[3] = color.a;
}

static inline void frame_swap(Frame *a, Frame *b) {
    Frame held = *a;
    *a = *b;
    *b = held;
}

bool frame_copy(Frame *to, const Frame *from, Error *error);

// Copies a frame moved right and down by the nearest whole pixels; what leaves one side comes in at the other.
bool frame_roll(Frame *to, const Frame *from, double right, double down, Error *error);

// The rest change a frame in place.
bool frame_add_alpha(Frame *frame, Error *error);

// Lays the frame over an opaque background and drops its alpha.
void frame_flatten(Frame *frame, Color background);

// Makes an RGBA frame's premultiplied alpha straight.
void frame_unpremultiply(Frame *frame);

// Drops the alpha if every pixel is opaque.
void frame_drop_unused_alpha(Frame *frame);

// Keeps the part of `area` that lies inside the frame; fails if none does.
bool frame_crop(Frame *frame, Rect area, Error *error);

// Turns a picture stored with EXIF orientation 1 to 8 upright.
bool frame_orient(Frame *frame, int orientation, Error *error);

// The part of `area` inside the frame; its width and height are 0 if there is none.
Rect frame_clip(const Frame *frame, Rect area);
