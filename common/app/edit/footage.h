// One photo or clip to choose from, and what has been learnt of it. A clip is known by samples, and a piece of it is
// looked through only when it is about to be used.
#pragma once
#include "media/file_clip.h"

typedef struct {
    double time;
    float rating; // see rating_of
    float motion; // levels a second
} FootageSample;

// A part that is not to be used, or to be spanned if it has no length.
typedef struct {
    double from, to;
    bool is_shown; // else it is bad
} FootageSpan;

typedef struct {
    char *path;
    int64_t moment; // when it was taken or else last changed, in seconds since 1970

    // Set by footage_survey.
    bool is_read, is_photo, is_video;
    Size size;
    Ratio rate; // 0/0 for none
    double seconds;
    FootageSample *samples; // one at least
    int sample_count;

    FootageSpan *spans;
    int span_count;
    int uses;
    bool has_told_damage;
} Footage;

// Reads its header alone, which gives `seconds` for a video.
void footage_probe(Footage *footage, ReadOptions reading);

// Samples it about every `spacing` seconds. The error names the file.
bool footage_survey(Footage *footage, ReadOptions reading, double spacing, Error *error);

// Looks through a piece, and adds a span for each thing that is wrong with it. Blank frames count if `minds_blank`.
bool footage_check(Footage *footage, ReadOptions reading, double from, double to, bool minds_blank, Error *error);

bool footage_add_span(Footage *footage, FootageSpan span, Error *error);

// How long it runs from a time before a span or its end.
double footage_room(const Footage *footage, double from);

void footage_free(Footage *footage);
