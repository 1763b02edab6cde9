// A file or a pipe as a clip. Planning a frame takes it off the stream, and the request decodes it. A video with an
// index seeks; any other file goes back by being read again from its start. Errors name the file.
#pragma once
#include "codec/image_read.h"
#include "media/track_cursor.h"

// A change holds for the frames that are read after it.
typedef struct {
    ReadOptions reading;
    double unstated_seconds; // how long a frame lasts if its format does not say
    bool keeps_pixel_shape;  // else pixels are made square
    bool is_bt709;           // for Y4M, which does not say
} FileOptions;

// What the first frame tells of a file.
typedef struct {
    const Format *format;
    StreamInfo info;
    double seconds;   // see Packet
    bool is_last;     // see Packet
    bool is_cut_down; // see Packet
} FileHeader;

// Nothing is read yet. `path` ("-" is standard input) and `options` outlive the clip.
Clip *file_clip(const char *path, const FileOptions *options, Error *error);

bool file_clip_header(Clip *clip, FileHeader *header, Error *error);

// Its sound's reader for the output, once that has been opened.
TrackCursor *file_clip_track(Clip *clip);
