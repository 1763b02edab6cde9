// Where a run's frames go: one file or stream, numbered files, or the terminal; and in which format.
#pragma once
#include "codec/image_write.h"
#include "run/image_run.h"

typedef struct {
    const ImageRun *run;
    const char *path;
    bool numbered, previews;
    bool is_one_file;     // so a format that holds one frame cannot take more
    const Format *format; // that a file would have; NULL until something decides
    ImageOutput output;   // its format is NULL until destination_begin
    int frames;
} Destination;

// `path` is NULL for standard output. Only a batch gives a `format`; NULL there keeps the input's.
bool destination_open(Destination *destination, const ImageRun *run, const char *path, const Format *format,
                      Error *error);

// Settles the format, now that the first input is known; `first` is NULL for a generator. Later calls do nothing.
bool destination_begin(Destination *destination, const Packet *first, Error *error);

// `number` counts frames from the start of the whole run.
bool destination_add(Destination *destination, const Picture *picture, int number, Error *error);

// Returns whether the output was kept.
bool destination_close(Destination *destination, bool keep, Error *error);
