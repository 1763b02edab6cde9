// The options that every picture tool takes.
#pragma once
#include "codec/format.h"
#include "run/stage_options.h"

typedef enum { COMPRESSION_FAST, COMPRESSION_SMALL } Compression;
typedef enum { KEEP_DATE, KEEP_CAMERA, KEEP_LOCATION, KEEP_ALL } KeptMetadata;
typedef enum { DEPTH_8, DEPTH_16 } BitDepth;

typedef struct {
    StageOptions stage; // first, so that one copy of this takes the sweeps of both tables
    const char *format_name, *max_bytes, *compare;
    Asset audio;
    int chroma, frames, loop, codec;
    Compression compression;
    BitDepth bit_depth;
    double fps, start, duration, dpi, max_pixels;
    bool lossless, lenient, bt709, keep_length, mute, videos, vary;
    ChoiceSet keep;
    Range range;
} ImageOptions;

bool image_options_add(Settings *settings, ImageOptions *options, Error *error);

// Finds the format that --format names; NULL if it is not given.
bool image_options_format(const ImageOptions *options, const Format **format, Error *error);

// Reads --max-bytes; 0 if it is not given.
bool image_options_byte_limit(const ImageOptions *options, int64_t *limit, Error *error);

// Refuses options that the format cannot honour, and settles the codec of a video; NULL for other formats.
bool image_options_suit(const ImageOptions *options, const Format *format, const char **codec, Error *error);

ReadOptions image_options_reading(const ImageOptions *options);

// What --keep lets through.
Provenance image_options_kept(const ImageOptions *options, const Provenance *provenance);

static inline bool image_options_keep(const ImageOptions *options, KeptMetadata kind) {
    return options->keep.bits & (1u << kind | 1u << KEEP_ALL);
}

// The formats that can be written, for messages.
void image_options_list_formats(char list[FORMAT_LIST_SIZE]);
