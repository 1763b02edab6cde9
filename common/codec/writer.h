// What a format's writer implements. Encoding frames may run in parallel; writing them is serial and in order.
#pragma once
#include "base/buffer.h"
#include "codec/sound_track.h"
#include "codec/stream_info.h"
#include "io/sink.h"

// The video whose further tracks go to the output, with its chapters.
typedef struct {
    const char *path; // NULL if there is none
    const struct Format *format;
    double start;    // seconds of it that are cut off
    double length;   // seconds at which its sound is cut; INFINITY if it is not
    bool has_sounds; // else only its subtitles go
    bool is_lenient;
    bool has_picture; // its picture goes too, as it was coded, and the frames that are written have no pixels
} CarriedTracks;

// The av module's "picture_copier".
typedef struct {
    bool (*fits)(const CarriedTracks *carried, const struct Format *output); // whether it can take the picture as it is
} PictureCopier;

typedef struct {
    int quality; // 1..100
    bool lossless, small;
    Color background;
    const char *codec;       // of video: one of its format's
    const char *alpha_codec; // in its place if pictures show through; NULL to flatten them
    int sound_bits;          // a second, for each channel; 0 for the usual
    double dpi;              // 0 if it is not to be stated
    int most_colors;         // in a GIF's frame; 0 for as many as it can hold
    bool is_16_bit;
    bool is_indexed;        // the frame's few colours should be stored as a palette
    bool is_for_our_reader; // see io/pipe_mark.h
    Provenance provenance;
    StreamInfo info;
    CarriedTracks carried;
} WriteOptions;

// What goes with a frame on its way out. Zero it before its first use; it keeps its memory from one frame to the next.
typedef struct {
    WriteOptions options;
    Buffer bytes;   // what encoding made of the frame
    Buffer widened; // for 16 bits, where the frame has only 8: its samples as uint16_t
    SoundPiece sound;
} Encoding;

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
    // Appends to encoding->bytes. It may change the frame, once it has made it writable. NULL if `write` needs no more.
    bool (*encode)(Frame *frame, Encoding *encoding, Error *error);
    bool (*write)(ImageOutput *output, const Frame *frame, const Encoding *encoding, Error *error);
    // Frees output->state, and first completes the file if `keep` is true.
    bool (*finish)(ImageOutput *output, bool keep, Error *error);
};

// The `write` of formats whose frames are whole files.
static inline bool writer_copy_bytes(ImageOutput *output, const Frame *frame, const Encoding *encoding, Error *error) {
    (void)frame;
    return sink_write(&output->sink, encoding->bytes.data, encoding->bytes.size, error);
}

// The frame as uint16_t samples, where the options ask for 16 bits.
static inline uint8_t *writer_deep_samples(const Frame *frame, const Encoding *encoding) {
    return frame_extras(frame)->deep.size > 0 ? frame->extras->deep.data : encoding->widened.data;
}

// A frame's length in units of 1 / `per_second`. Both ends are rounded, so the errors do not add up.
static inline long writer_delay(const Frame *frame, int per_second) {
    const FrameInfo *info = &frame->info;
    if (info->has_brief_delay)
        return ticks_in_units(info->stated_delay, per_second);
    return ticks_in_units(info->time + info->duration, per_second) - ticks_in_units(info->time, per_second);
}
