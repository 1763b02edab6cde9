// What a format's reader implements. Taking a frame's packet off the stream is serial; decoding packets may run in
// parallel. Errors name the cause alone.
#pragma once
#include "codec/stream_info.h"
#include "io/source.h"

typedef struct ImageReader ImageReader;

typedef struct {
    bool lenient; // keep what decodes of truncated or damaged input
} ReadOptions;

// One frame. Zero it before its first use; it keeps its memory from one frame to the next.
typedef struct {
    const struct Format *format;
    const ImageReader *reader;
    StreamInfo info;
    Size size;      // as stored, before any EXIF turn
    double seconds; // how long it shows; negative if the format does not say
    bool lenient;   // keep what decodes of a damaged frame
    bool decoded;   // `frame` is ready; else `bytes` holds the frame as it was read
    Buffer bytes;
    Frame frame;
} Packet;

typedef struct {
    Source source;
    ReadOptions options;
    const struct Format *format; // of the image being read, or of the last one
    const ImageReader *reader;
    int images;     // how many have begun
    int companions; // images that follow the last one and are not frames
    bool ended;     // what remains is not frames
    void *state;    // the reader's own, while it is inside an animation or a video
} ImageStream;

struct ImageReader {
    // Takes the next frame off the stream.
    bool (*read)(ImageStream *stream, Packet *packet, Error *error);
    // Turns packet->bytes into packet->frame, upright and in sRGB.
    bool (*decode)(Packet *packet, Error *error);
    // For formats that keep stream->state: whether read has another frame, or a fault, to give; and the clean-up.
    bool (*more)(ImageStream *stream);
    void (*close)(void *state);
    // For formats that set stream->companions: passes over them.
    void (*skip_companions)(ImageStream *stream);
};

// Fails on a frame that ends early, unless the stream is lenient, when it is kept as the last one.
static inline bool reader_cut_short(ImageStream *stream, Error *error) {
    stream->ended = true;
    if (!stream->options.lenient)
        error_set_cause(error, ERROR_TRUNCATED, CAUSE_DAMAGED_INPUT, "truncated input");
    return stream->options.lenient;
}
