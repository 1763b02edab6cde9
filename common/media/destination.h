// Where a run's frames go: one file or stream, numbered files, or the terminal; and in which format.
#pragma once
#include "media/file_clip.h"
#include "media/fitting.h"
#include "media/options.h"

// What all the outputs of a run have in common.
typedef struct {
    const MediaOptions *options;
    const Format *format;       // as --format gives it, or NULL
    const Format *still_format; // for a still, where nothing else decides
    int64_t byte_limit;         // 0 for none
    unsigned format_options;    // the USES_ bits of those that the user typed
    bool has_ground;            // the user chose what to flatten pictures on
    bool is_batch;
    const char *text_extension; // see EffectPlan
    bool text_is_document;
    bool text_is_named; // by --format or the output's extension
} OutputRules;

typedef struct {
    const OutputRules *rules;
    const char *path;
    bool numbered, previews;
    bool is_one_file;     // so a format that holds one frame cannot take more
    const Format *format; // that a file would have; NULL until something decides
    VideoCodecs codecs;
    bool takes_pages;   // of its input, though its format holds one frame otherwise
    ImageOutput output; // its format is NULL until destination_begin
    Fitting fitting;    // its limit is 0 unless frames go by way of it
    int frames;
} Destination;

// `path` is NULL for standard output. Only a batch gives a `format`; NULL there keeps the input's.
bool destination_open(Destination *destination, const OutputRules *rules, const char *path, const Format *format,
                      Error *error);

// Whether it is known, before any input is, to be a format of single pictures.
bool destination_takes_one(const Destination *destination);

// Whether all its frames must have the size of the first.
bool destination_has_one_size(const Destination *destination);

// Settles the format, now that the first input is known; `first` is NULL for a generator. Later calls do nothing.
bool destination_begin(Destination *destination, const FileHeader *first, Error *error);

// Refuses, before they are made, several frames for a file that holds one.
bool destination_check_several(Destination *destination, Error *error);

// The part of writing that can run in parallel.
bool destination_encode(const Destination *destination, Frame *frame, Encoding *encoding, Error *error);

// `number` counts frames from the start of the whole run.
bool destination_add(Destination *destination, const Frame *frame, const Encoding *encoding, int number, Error *error);

// Returns whether the output was kept.
bool destination_close(Destination *destination, bool keep, Error *error);
