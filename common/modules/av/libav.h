// What all of the av module shares: libav's messages, its view of our files, and the differences between its versions.
#pragma once
#include "base/error.h"
#include "io/source.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

// libav's only way to bytes: a descriptor that can be sought, or else a source or a descriptor that streams.
// It must not be moved while it is open.
typedef struct {
    int fd;
    bool seeks;
    int64_t base, at; // where the file begins in the descriptor, and the place in the file
    Source *source;   // for reading a stream; NULL once that has closed
    int failure;      // an errno value
    bool complained;  // the demuxer that reads it has reported a fault
    AVIOContext *context;
} AvFile;

// These also silence libav.
bool av_file_open(AvFile *file, bool writes, Error *error);
void av_file_close(AvFile *file);
void libav_silence(void);

// A context that reads or writes `file`, and can open nothing else.
void av_file_attach(AvFile *file, AVFormatContext *context);

// Our limit on a frame's pixels, with room for a decoder's padding.
int64_t libav_max_pixels(void);

// "what: libav's words for the code". Always false.
bool libav_fail(Error *error, int code, const char *what);

// An error that lenient reading would forgive, at a time in the file. Always false.
bool libav_fail_damaged(Error *error, const char *what, double seconds);

// In the frame's time base; 0 if unknown.
int64_t libav_frame_duration(const AVFrame *frame);
void libav_rescale_filtered_duration(AVFrame *frame, AVRational from, AVRational to);
bool libav_is_interlaced(const AVFrame *frame);

// Nine numbers, or NULL.
const int32_t *libav_display_matrix(const AVStream *stream);
