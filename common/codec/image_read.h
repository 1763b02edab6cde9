// Reading frames. Taking a frame's packet off the stream is serial; decoding packets may run in parallel.
// Errors name the cause alone.
#pragma once
#include "codec/image_format.h"
#include "io/source.h"

// One frame. Zero it before its first use; it keeps its memory from one frame to the next.
typedef struct {
    ImageFormat format;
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
    bool lenient;
    ImageFormat format; // of the image being read, or of the last one
    int images;         // how many have begun
    int companions;     // JPEGs that follow the last one and are not frames
    bool ended;         // what remains is not frames
    void *state;        // the reader's own, while it is inside an animation or a video
} ImageStream;

typedef struct {
    // Takes the next frame off the stream.
    bool (*read)(ImageStream *stream, Packet *packet, Error *error);
    // Turns packet->bytes into packet->frame, upright and in sRGB.
    bool (*decode)(Packet *packet, Error *error);
    // For formats that keep stream->state: whether read has another frame, or a fault, to give; and the clean-up.
    bool (*more)(ImageStream *stream);
    void (*close)(void *state);
} ImageReader;

extern const ImageReader png_reader, jpeg_reader, pnm_reader, webp_reader, gif_reader, y4m_reader;

bool image_stream_open(ImageStream *stream, const char *path, bool lenient, Error *error);
void image_stream_close(ImageStream *stream);

// Waits until it is known whether image_stream_read has a frame, or a fault, to give.
bool image_stream_more(ImageStream *stream);
bool image_stream_read(ImageStream *stream, Packet *packet, Error *error);

bool packet_decode(Packet *packet, Error *error);
void packet_free(Packet *packet);

// Decodes the first frame of a file. The error names the file.
bool image_load(const char *path, Frame *frame, Error *error);

// For readers: fails on a frame that ends early, unless the stream is lenient, when it is kept as the last one.
bool image_stream_cut_short(ImageStream *stream, Error *error);
