// Makes a picture, an animation or a video fit a number of bytes, by writing it several times. It gives up what shows
// least first: quality or colours, then frames, then pixels. The frames wait in a temporary file.
#pragma once
#include "codec/image_write.h"

// Set the limit in a zeroed one.
typedef struct {
    int64_t limit;
    int frames;
    int spool; // good once there are frames
    double seconds;
    Size size;
    WriteOptions options;
    int sound_rate, sound_channels; // 0 if there is no sound
} Fitting;

bool fitting_add(Fitting *fitting, const Frame *frame, const Encoding *encoding, Error *error);

// Writes the frames so far to the output's sink if `keep` is true, says what was given up, and forgets them.
bool fitting_finish(Fitting *fitting, ImageOutput *output, bool keep, Error *error);
