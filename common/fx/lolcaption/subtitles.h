// SubRip (.srt) subtitles.
#pragma once
#include "base/buffer.h"

typedef struct {
    long start, end; // milliseconds; `end` is excluded
    size_t text;     // offset in Subtitles.texts
} Subtitle;

typedef struct {
    Buffer cues, texts;
} Subtitles;

// Fills zeroed subtitles, cutting up `text`. Styling tags are dropped. Errors give the line.
bool subtitles_parse(Subtitles *subtitles, char *text, Error *error);

// Makes `out` the lines on show at this time, as a C string.
bool subtitles_at(const Subtitles *subtitles, double seconds, Buffer *out, Error *error);

// A number that is the same at two times only if the same cues are on show.
uint64_t subtitles_key(const Subtitles *subtitles, double seconds);

void subtitles_free(Subtitles *subtitles);
