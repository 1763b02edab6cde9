// What a format's writer implements. Encoding pictures may run in parallel; writing them is serial and in order.
#pragma once
#include "base/buffer.h"
#include "codec/sound_track.h"
#include "codec/stream_info.h"
#include "io/sink.h"

#include <math.h>

typedef struct {
    int quality; // 1..100
    bool lossless, small;
    Color background;
    const char *codec; // of video: one of its format's
    double dpi;        // 0 if it is not to be stated
    int most_colors;   // in a GIF's frame; 0 for as many as it can hold
    bool is_16_bit;
    bool is_indexed; // the frame's few colours should be stored as a palette
    Provenance provenance;
    StreamInfo info;
} WriteOptions;

// One frame on its way out. Zero it before its first use; it keeps its memory from one frame to the next.
typedef struct {
    Frame frame;
    WriteOptions options;
    Buffer bytes;   // what encoding made of it
    Buffer comment; // text for the file to carry
    Buffer deep;    // for 16 bits: the frame's samples as uint16_t
    SoundPiece sound;
    double start, end;     // seconds from the start of its sequence
    double stated_seconds; // see Packet; negative for none
} Picture;

typedef struct ImageWriter ImageWriter;

typedef struct {
    Sink sink;
    const struct Format *format;
    const ImageWriter *writer;
    WriteOptions options; // of the first frame
    int frames;           // how many have been written
    Size size;            // of the first
    void *state;          // the writer's own
} ImageOutput;

struct ImageWriter {
    // Appends to picture->bytes. NULL if `write` works from the frame.
    bool (*encode)(Picture *picture, Error *error);
    bool (*write)(ImageOutput *output, const Picture *picture, Error *error);
    // Frees output->state, and first completes the file if `keep` is true.
    bool (*finish)(ImageOutput *output, bool keep, Error *error);
};

// The `write` of formats whose frames are whole files.
static inline bool writer_copy_bytes(ImageOutput *output, const Picture *picture, Error *error) {
    return sink_write(&output->sink, picture->bytes.data, picture->bytes.size, error);
}

// A picture's length in units of 1 / `per_second`. Both ends are rounded, so the errors do not add up.
static inline long picture_delay(const Picture *picture, int per_second) {
    if (picture->stated_seconds >= 0)
        return lround(picture->stated_seconds * per_second);
    return lround(picture->end * per_second) - lround(picture->start * per_second);
}
