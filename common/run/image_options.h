// The options that every picture tool takes.
#pragma once
#include "cli/settings.h"
#include "codec/format.h"

typedef enum { COMPRESSION_FAST, COMPRESSION_SMALL } Compression;
typedef enum { EASE_LINEAR, EASE_SMOOTH } Ease;

typedef struct {
    const char *format_name;
    int quality, chroma, frames, loop;
    Compression compression;
    Ease ease;
    double fps, max_pixels;
    bool lossless, lenient, bt709;
    Color background;
    Rect crop;
    Size fit;
    Range range;
} ImageOptions;

bool image_options_add(Settings *settings, ImageOptions *options, Error *error);

// Finds the format that --format names; NULL if it is not given.
bool image_options_format(const ImageOptions *options, const Format **format, Error *error);

ReadOptions image_options_reading(const ImageOptions *options);

// The formats that can be written, for messages.
void image_options_list_formats(char list[FORMAT_LIST_SIZE]);
