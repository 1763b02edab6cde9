// The options that every picture tool takes: what is read, for how long, and how it is written.
#pragma once
#include "codec/format.h"
#include "engine/stage_options.h"

typedef enum { COMPRESSION_FAST, COMPRESSION_SMALL } Compression;
typedef enum { KEEP_DATE, KEEP_CAMERA, KEEP_LOCATION, KEEP_ALL } KeptMetadata;
typedef enum { DEPTH_8, DEPTH_16, DEPTH_24 } BitDepth;

typedef struct {
    StageOptions stage;
    const char *format_name, *max_bytes, *compare, *osc, *midi_in;
    Asset audio;
    int chroma, frames, loop, codec;
    Compression compression;
    BitDepth bit_depth;
    double audio_start, bpm, beat_offset;
    double fps, start, duration, dpi, max_pixels;
    bool lossless, lenient, bt709, mute, videos, vary, live;
    ChoiceSet keep;
    Range range;
} MediaOptions;

bool media_options_add(Settings *settings, MediaOptions *options, Error *error);

// Finds the format that --format names; NULL if it is not given.
bool media_options_format(const MediaOptions *options, const Format **format, Error *error);

// Reads --max-bytes; 0 if it is not given.
bool media_options_byte_limit(const MediaOptions *options, int64_t *limit, Error *error);

// Both are NULL for a format that is no video; see WriteOptions.
typedef struct {
    const char *usual, *with_alpha;
} VideoCodecs;

// Refuses options that the format cannot honour, and settles the codecs of a video.
bool media_options_suit(const MediaOptions *options, const Format *format, VideoCodecs *codecs, Error *error);

// Says, once for each, which of the typed options (USES_ bits) the format has no use for.
void media_options_note_unused(const MediaOptions *options, unsigned typed, const Format *format);

ReadOptions media_options_reading(const MediaOptions *options);

// What --keep lets through.
Provenance media_options_kept(const MediaOptions *options, const Provenance *provenance);

static inline bool media_options_keep(const MediaOptions *options, KeptMetadata kind) {
    return options->keep.bits & (1u << kind | 1u << KEEP_ALL);
}

// The formats that can be written, for messages.
void media_options_list_formats(char list[FORMAT_LIST_SIZE]);
