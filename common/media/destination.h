// Where a run's frames go: one file or stream, numbered files, or the terminal; and in which format.
#pragma once
#include "app/image_run.h"
#include "codec/fitting.h"

typedef struct {
    const ImageRun *run;
    const char *path;
    bool numbered, previews;
    bool is_one_file;     // so a format that holds one frame cannot take more
    const Format *format; // that a file would have; NULL until something decides
    const char *codec;    // of a video
    ImageOutput output;   // its format is NULL until destination_begin
    Fitting fitting;      // its limit is 0 unless frames go by way of it
    int frames;
} Destination;

// `path` is NULL for standard output. Only a batch gives a `format`; NULL there keeps the input's.
bool destination_open(Destination *destination, const ImageRun *run, const char *path, const Format *format,
                      Error *error);

// Whether it is known, before any input is, to be a format of single pictures.
bool destination_takes_one(const Destination *destination);

// Settles the format, now that the first input is known; `first` is NULL for a generator. Later calls do nothing.
bool destination_begin(Destination *destination, const Packet *first, Error *error);

// Refuses, before they are made, several frames for a file that holds one.
bool destination_check_several(Destination *destination, Error *error);

// The part of writing that can run in parallel.
bool destination_encode(const Destination *destination, Picture *picture, Error *error);

// `number` counts frames from the start of the whole run.
bool destination_add(Destination *destination, const Picture *picture, int number, Error *error);

// Returns whether the output was kept.
bool destination_close(Destination *destination, bool keep, Error *error);
