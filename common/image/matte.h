// Mattes: for each pixel, how much of an effect shows, from 0 to 255.
#pragma once
#include "base/buffer.h"
#include "image/frame.h"

typedef enum {
    MATTE_BRIGHT,
    MATTE_DARK,
    MATTE_ELLIPSE,
    MATTE_FACE,
    MATTE_MOTION,
    MATTE_BOX,
    MATTE_KEY,
    MATTE_PICTURE
} MatteKind;

// Motion is what differs from any of this many frames before.
enum { MATTE_EARLIER_FRAMES = 3 };

// NULL-terminated: the kinds that are one word.
extern const char *const matte_names[];

typedef struct {
    MatteKind kind;
    Color key;
    double area[4];   // of an ellipse or a box: its middle, width and height, in percent
    double threshold; // 0..1, or NAN for the kind's usual one
    bool inverts;
    double feather; // a share of the shorter side
} MatteRule;

typedef struct {
    Frame *frame;         // that the matte is for. A key makes it writable, and takes its colour out of the edge.
    const Frame *picture; // for MATTE_PICTURE, of any size
    const PictureSubject *subject;
    const Frame *earlier[MATTE_EARLIER_FRAMES]; // NULL where there is none
} MatteSource;

// Sets the kind, and its key or area. What is no kind's name is a picture's. False if the key or the area is wrong.
bool matte_parse(const char *text, MatteRule *rule);

static inline bool matte_has_threshold(MatteKind kind) {
    return kind == MATTE_BRIGHT || kind == MATTE_DARK || kind == MATTE_KEY || kind == MATTE_MOTION;
}

bool matte_make(Buffer *matte, const MatteRule *rule, const MatteSource *source, Error *error);
