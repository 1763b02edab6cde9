// The boxes of ISO base media files (MP4, QuickTime, HEIF), for what their libraries do not pass on.
#pragma once
#include "codec/metadata.h"

// Some boxes begin with a version and flags.
enum { FULL_BOX_HEAD_BYTES = 4 };

typedef struct {
    const uint8_t *type; // four bytes
    Bytes body;
} IsoBox;

// Takes a big-endian number of up to 8 bytes off the front; 0 if they are not there.
uint64_t bytes_take_number(Bytes *bytes, size_t size);

// What follows the first `count` bytes; empty if there are fewer.
Bytes bytes_after(Bytes bytes, size_t count);

// Takes the next box off the front. False at the end.
bool box_next(Bytes *boxes, IsoBox *box);

bool box_is(const IsoBox *box, const char type[4]);

// The body of the first box on a path such as "mdia/minf"; empty if there is none.
Bytes box_find(Bytes boxes, const char *path);

// The part of a picture that the body of a clap box keeps; all of it if the box makes no sense.
Rect box_clean_aperture(Bytes body, Size size);
