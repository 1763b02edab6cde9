// A picture in memory: 8-bit sRGB, rows top to bottom, RGB or RGBA with straight alpha. The same type goes from a
// reader through the engine and the effects to a writer.
//
// A Frame is a counted reference to its pixels, and a zeroed one is empty. Only a frame that is writable may be drawn
// on: frame_shape and frame_make_writable leave it so, and with its rows packed. Effects and writers get packed frames.
#pragma once
#include "audio/music.h"
#include "base/buffer.h"
#include "base/provenance.h"
#include "base/shared.h"
#include "base/ticks.h"
#include "image/color/color.h"
#include "image/subject/subject.h"

#include <stdatomic.h>

enum { FRAME_MAX_SIDE = 65500 };

// What a clip can tell of one of its frames without making it.
typedef struct {
    int index;
    int picture; // frames of a clip that have the same number here have the same pixels
    Ticks time, duration;
    Ticks input_time;      // `time` by the clock of its own file, which no cut or join changes
    Size size;             // foreseen: a photo may yet be turned, and an effect may add to it. 0x0 if it has no pixels.
    const char *name;      // of its file ("-" for standard input), or NULL
    const char *label;     // the same for messages
    Provenance provenance; // may be empty until the frame is made
    bool is_timed;         // its file says how long it shows
    bool is_still;         // every frame of the clip has this picture
    bool is_last;          // no frame follows, as far as is known
    bool has_brief_delay;  // its file states a delay so short that players replace it with `duration`
    Ticks stated_delay;    // that delay
    bool has_music;        // something listens, and the clip has sound
    Music music;           // what the sound does while it shows
    float weakness;        // 1 less the strength of the look that it is in
    struct Controls *controls; // of a live run that has any; else NULL
    PictureSubject subject;    // unknown unless something has looked for it
} FrameInfo;

// What a few frames carry beside their pixels, or in their place. It is counted as the pixels are.
typedef struct {
    atomic_int users;
    Buffer source_jpeg; // the file that the frame came from, if its samples are upright sRGB
    Buffer encoded;     // the output's own bytes, where an effect makes them: text, or a JPEG file
    Buffer deep;        // the pixels again, as uint16_t samples
    Buffer comment;     // text for the file to carry
    double dpi;         // for the file to state; 0 for none
    bool is_indexed;    // its few colours are best stored as a palette
} FrameExtras;

typedef struct Frame {
    int width, height;
    int channels;             // 3 or 4
    uint8_t *pixels;          // followed by MEMORY_SLACK readable bytes
    size_t stride;            // bytes from one row to the next
    struct PixelBlock *block; // that holds the pixels; NULL if they are borrowed
    FrameExtras *extras;      // or NULL
    FrameInfo info;
} Frame;

// The largest picture that frame_check_size allows. Set once, before any work.
#define frame_max_pixels (process_wide->max_pixels)

// Refuses an empty picture and one past the limits.
bool frame_check_size(int64_t width, int64_t height, Error *error);

// Gives the frame this shape, if it is within the limits, in its own memory if that fits. The pixels are undefined.
bool frame_shape(Frame *frame, int64_t width, int64_t height, int channels, Error *error);

// Ends the reference, and leaves the frame empty.
void frame_free(Frame *frame);

// Each first frees `to`. A move leaves `from` empty.
void frame_ref(Frame *to, const Frame *from);
void frame_move(Frame *to, Frame *from);

// Copies the pixels if another frame refers to them, and packs their rows.
bool frame_make_writable(Frame *frame, Error *error);

// A writable frame over packed pixels that stay the caller's.
static inline Frame frame_borrow(uint8_t *pixels, Size size, int channels) {
    return (Frame){size.width, size.height, channels, pixels, (size_t)size.width * (size_t)channels};
}

// Gives a frame empty extras of its own, in place of any that it had.
FrameExtras *frame_add_extras(Frame *frame, Error *error);
void frame_drop_extras(Frame *frame);

// Empty ones if it has none.
const FrameExtras *frame_extras(const Frame *frame);

static inline Size frame_size(const Frame *frame) {
    return (Size){frame->width, frame->height};
}
static inline size_t frame_row_bytes(const Frame *frame) {
    return (size_t)frame->width * (size_t)frame->channels;
}
static inline size_t frame_bytes(const Frame *frame) {
    return frame_row_bytes(frame) * (size_t)frame->height;
}
static inline uint8_t *frame_row(const Frame *frame, int y) {
    return frame->pixels + frame->stride * (size_t)y;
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

// These move pixels alone: each frame keeps its info and its extras.
void frame_swap(Frame *a, Frame *b);
bool frame_copy(Frame *to, const Frame *from, Error *error);

// Copies a frame moved right and down by the nearest whole pixels; what leaves one side comes in at the other.
bool frame_roll(Frame *to, const Frame *from, double right, double down, Error *error);

// Narrows a frame to the part of `area` inside it, with no copy; fails if there is none. Its rows are then not packed,
// which only frame_copy, frame_make_writable and resample allow for.
bool frame_narrow(Frame *frame, Rect area, Error *error);

// The rest change a writable frame in place.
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
