// The packets of one container. A file has a demuxer for each of its readers. A pipe can have only one, which its
// readers share through taps, one thread at a time.
#pragma once
#include "modules/av/libav.h"

#include <libavutil/fifo.h>

enum { DEMUXER_MAX_TAPS = 4 };

// A seek lands at least this long before its time.
#define SEEK_MARGIN_SECONDS 0.5

// The packets of one stream that one reader has yet to take.
typedef struct {
    AVFifo *queue; // of AVPacket pointers; NULL while the tap is not in use
    int stream;
} Tap;

typedef struct {
    AvFile file;
    AVFormatContext *context;
    bool lenient;
    int users;
    double origin; // the container's time that is our 0
    double latest; // the time of the last packet read
    double shift;  // taken off times after breaks in a broadcast's clock
    int end;       // why there are no more packets; 0 while there may be
    Tap taps[DEMUXER_MAX_TAPS];
    size_t queued_bytes;
    bool is_live; // see ReadOptions; only a pipe is
} Demuxer;

typedef struct {
    const char *container; // libav's name; NULL to recognise any that holds sound
    bool lenient;
    bool must_seek; // a pipe is first copied to a temporary file
    bool is_live;   // see ReadOptions
} DemuxerRules;

// Takes the rest of the source, which must stay open while demuxer->file.source names it.
Demuxer *demuxer_open(Source *source, DemuxerRules rules, Error *error);

// A new demuxer of the same file, which must be one that seeks.
Demuxer *demuxer_open_again(const Demuxer *first, Error *error);

// The last user's call frees it. It may be NULL.
void demuxer_release(Demuxer *demuxer);

// The stream that a player would choose, or -1. Cover art does not count as a picture.
int demuxer_best_stream(const Demuxer *demuxer, enum AVMediaType type);

// Starts to keep a stream's packets, beginning with those that `like` holds if that is not NULL.
Tap *demuxer_tap(Demuxer *demuxer, int stream, const Tap *like, Error *error);
void demuxer_untap(Demuxer *demuxer, Tap *tap);

// Drops a tap's packets that begin before a time.
void demuxer_drop_before(Demuxer *demuxer, Tap *tap, double seconds);

// Gives 0 with a packet, AVERROR_EOF, or the code of a fault. A pipe is read only a little past `needed_until`, and
// then the answer is AVERROR(EAGAIN).
int demuxer_next(Demuxer *demuxer, Tap *tap, double needed_until, AVPacket *packet);

// The same, but the packet stays to be taken.
int demuxer_peek(Demuxer *demuxer, const Tap *tap, double needed_until, AVPacket *packet);

// Moves to a key frame somewhat before a time, if the file has an index. Returns whether it moved.
bool demuxer_seek(Demuxer *demuxer, int stream, double seconds);

// Whether each frame is one packet with a time of its own.
bool demuxer_has_exact_times(const Demuxer *demuxer);

static inline double demuxer_seconds(const Demuxer *demuxer, int stream, int64_t time) {
    return (double)time * av_q2d(demuxer->context->streams[stream]->time_base) - demuxer->origin;
}

// For a fault that demuxer_next or a decoder gave. Always false.
bool demuxer_fail(const Demuxer *demuxer, const char *what, double seconds, Error *error);
