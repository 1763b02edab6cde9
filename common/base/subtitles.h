// Timed lines of plain text.
#pragma once
#include "base/buffer.h"

typedef struct {
    double start, end; // seconds; `end` is excluded
    bool is_on_top;
    char *text; // UTF-8, with line breaks and no styling

    // When each of its words begins, if the file says; they are parted by spaces.
    double *word_times;
    int word_count;
} Cue;

void cue_free(Cue *cue);

// In order of their starts.
typedef struct Subtitles {
    Cue *cues;
    int count;
} Subtitles;

// Makes `out` the lines on show at this time, at the top or at the bottom, as a C string.
bool subtitles_at(const Subtitles *subtitles, double seconds, bool is_on_top, Buffer *out, Error *error);

// A number that is the same at two times only if the same cues are on show.
uint64_t subtitles_key(const Subtitles *subtitles, double seconds);

void subtitles_free(Subtitles *subtitles);
