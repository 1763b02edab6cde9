// Where a run's frames go: one file or stream, numbered files, or the terminal; and in which format.
#pragma once
#include "codec/image_write.h"
#include "run/image_run.h"

typedef struct {
    const ImageRun *run;
    const char *path;
    bool numbered, previews;
    bool one_frame_only; // if the format has no room for more
    ImageFormat format;
    const ImageWriter *writer; // NULL until destination_begin
    ImageOutput output;
    int frames;
} Destination;

// `path` is NULL for standard output. Only a batch gives a `format`; FORMAT_NONE there keeps the input's.
bool destination_open(Destination *destination, const ImageRun *run, const char *path, ImageFormat format,
                      Error *error);

// Settles the format, now that the first frame's is known; FORMAT_NONE for a generator. Later calls do nothing.
bool destination_begin(Destination *destination, ImageFormat input, bool animated, Error *error);

// `number` counts frames from the start of the whole run.
bool destination_add(Destination *destination, const Picture *picture, int number, Error *error);

// Returns whether the output was kept.
bool destination_close(Destination *destination, bool keep, Error *error);
