// Writing frames. Encoding pictures may run in parallel; adding them to an output is serial and in order.
#pragma once
#include "base/buffer.h"
#include "codec/image_format.h"
#include "io/sink.h"

typedef struct {
    int quality; // 1..100
    bool lossless, small;
    Color background;
    StreamInfo info;
} WriteOptions;

// One frame on its way out. Zero it before its first use; it keeps its memory from one frame to the next.
typedef struct {
    Frame frame;
    WriteOptions options;
    Buffer bytes;      // what encoding made of it
    Buffer comment;    // text for a PNG to carry
    double start, end; // seconds from the start of the whole run
} Picture;

typedef struct {
    Sink sink;
    WriteOptions options; // of the first frame
    int frames;           // how many have been written
    Size size;            // of the first
    void *state;
} ImageOutput;

typedef struct {
    bool has_alpha;
    bool is_container; // holds several frames, all of one size
    // Appends to picture->bytes. NULL if `write` works from the frame.
    bool (*encode)(Picture *picture, Error *error);
    bool (*write)(ImageOutput *output, const Picture *picture, Error *error);
    // Frees output->state, and first completes the file if `keep` is true.
    bool (*finish)(ImageOutput *output, bool keep, Error *error);
} ImageWriter;

// The terminal writer draws a preview, and plays frames at their own pace.
extern const ImageWriter png_writer, jpeg_writer, ppm_writer, pam_writer, webp_writer, gif_writer, y4m_writer,
    terminal_writer;

// NULL if this build lacks the format.
const ImageWriter *image_writer(ImageFormat format);

// Flattens the frame if the format has no alpha, and encodes it.
bool picture_encode(Picture *picture, const ImageWriter *writer, Error *error);
void picture_free(Picture *picture);

// The caller opens output->sink. Finishing closes it, and returns whether the output was kept.
bool image_output_add(ImageOutput *output, const ImageWriter *writer, const Picture *picture, Error *error);
bool image_output_finish(ImageOutput *output, const ImageWriter *writer, bool keep, Error *error);

// The `write` of formats whose frames are whole files.
bool image_write_bytes(ImageOutput *output, const Picture *picture, Error *error);

// A picture's length in units of 1 / `per_second`. Both ends are rounded, so the errors do not add up.
long picture_delay(const Picture *picture, int per_second);
