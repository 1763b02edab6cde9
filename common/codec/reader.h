// What a format's reader implements. Taking a frame's packet off the stream is serial; decoding packets may run in
// parallel. Errors name the cause alone.
#pragma once
#include "base/provenance.h"
#include "codec/stream_info.h"
#include "io/source.h"

typedef struct ImageReader ImageReader;

typedef struct {
    bool lenient;    // keep what decodes of truncated or damaged input
    bool first_only; // an APNG gives its first frame alone
    bool all_pages;  // a TIFF gives each page as a frame, and not its first alone
    bool may_skip;   // many frames will not be fetched, so a reader that can should learn their times without decoding
    bool is_live;    // a pipe's frame is given as soon as it is there, though the next would tell how long it lasts
    double start;    // seconds; a reader may pass over frames that end before this

    // For a look at a video that need not be whole, whose frames then last until the next that is given.
    bool skims;            // frames that no others need may be left out; all but samples may be coarse and squashed
    double sample_seconds; // if not 0, only a few frames are wanted after each key frame that is this far from the last
} ReadOptions;

// One frame. Zero it before its first use; it keeps its memory from one frame to the next.
typedef struct {
    const struct Format *format;
    const ImageReader *reader;
    StreamInfo info;
    Size size;             // as stored, before any EXIF turn
    double seconds;        // how long it shows; negative if the format does not say
    double lead;           // seconds of frames that were passed over just before it
    double stated_seconds; // what an animation's file says, if that is so little that players ignore it; else negative
    Provenance provenance; // complete once it is decoded, and for a JPEG once it is read
    bool is_last;          // of its video, as far as is known
    bool is_cut_down;      // the first frame of an animation whose others are left out
    bool lenient;          // keep what decodes of a damaged frame
    Size fit;              // if not 0x0, the frame will be shrunk to fit this, and `decode` may do so itself
    bool is_decoded;       // `frame` is ready; else `bytes` holds the frame as it was read
    bool has_bare_rows;    // `frame` has the pixels as they were stored, and `bytes` only what describes them
    Buffer bytes;
    Frame frame;
} Packet;

typedef struct {
    Source source;
    ReadOptions options;
    const struct Format *format; // of the image being read, or of the last one
    const ImageReader *reader;
    int images;  // how many have begun
    bool ended;  // what remains is not frames
    void *state; // the reader's own, while it is inside an animation or a video
} ImageStream;

struct ImageReader {
    // Takes the next frame off the stream.
    bool (*read)(ImageStream *stream, Packet *packet, Error *error);
    // Optional. Completes the packet that was read last, if it is wanted; `read` need give only its timing.
    bool (*fetch)(ImageStream *stream, Packet *packet, Error *error);
    // Optional. Makes the next `read` give an earlier frame again, counted from 0. False if this file does not allow
    // it.
    bool (*go_back)(ImageStream *stream, int index);
    // Turns packet->bytes into packet->frame, upright and in sRGB.
    bool (*decode)(Packet *packet, Error *error);
    // For formats that keep stream->state: whether read has another frame, or a fault, to give; and the clean-up.
    bool (*more)(ImageStream *stream);
    void (*close)(void *state);
};

// Fails on a frame that ends early, unless the stream is lenient, when it is kept as the last one.
static inline bool reader_cut_short(ImageStream *stream, Error *error) {
    stream->ended = true;
    if (!stream->options.lenient)
        error_set_cause(error, ERROR_TRUNCATED, CAUSE_DAMAGED_INPUT, "truncated input");
    return stream->options.lenient;
}

// Sets how long a frame of a GIF, WebP or APNG shows. Players show one of 10 ms or less for 100 ms.
static inline void reader_set_delay(Packet *packet, double seconds) {
    bool is_ignored = seconds < 0.0105;
    packet->stated_seconds = is_ignored ? seconds : -1;
    packet->seconds = is_ignored ? 0.1 : seconds;
}

// For formats whose file is one picture, and is read whole.
static inline bool reader_take_rest(ImageStream *stream, Packet *packet, Error *error) {
    static const size_t most_bytes = (size_t)2 << 30;
    stream->ended = true;
    if (!source_append(&stream->source, &packet->bytes, most_bytes, error))
        return false;
    return packet->bytes.size < most_bytes || FAIL(error, "the file is over the limit of 2 GiB");
}
