// Mattes: for each pixel, how much of an effect shows, from 0 to 255.
#pragma once
#include "base/buffer.h"
#include "image/frame.h"

typedef enum { MATTE_BRIGHT, MATTE_DARK, MATTE_ELLIPSE, MATTE_KEY, MATTE_PICTURE } MatteKind;

// NULL-terminated: the kinds that are one word.
extern const char *const matte_names[];

typedef struct {
    MatteKind kind;
    Color key;
    bool inverts;
    double feather; // a share of the shorter side
} MatteRule;

// Sets the kind and the key. What is no kind's name is a picture's. False for a key that is no colour.
bool matte_parse(const char *text, MatteRule *rule);

// Fills `matte` for a frame of `size`, from that frame or, for MATTE_PICTURE, from a picture of any size.
bool matte_make(Buffer *matte, const MatteRule *rule, const Frame *source, Size size, Error *error);
