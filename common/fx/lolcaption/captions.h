// Which words a frame gets: from the options, the table of captions and the subtitles.
#pragma once
#include "base/subtitles.h"
#include "effect/effect.h"
#include "fx/lolcaption/caption_table.h"
#include "fx/lolcaption/params.h"

typedef struct {
    CaptionTable table;
    char **files; // the table's, which lie relative to it: one for each row, or in a batch for each file
    int file_count;
} CaptionSources;

// `file` is the one whose name a template takes.
WordingRules captions_rules(const CaptionParams *params, Style style, const char *file);

// Reads "X,Y:WORDS". Returns the words, or NULL.
const char *captions_parse_placed(const char *text, double at[2]);

// Fills zeroed sources; call captions_free whatever the result.
bool captions_load(CaptionSources *sources, const CaptionParams *params, Style style, bool is_batch, Error *error);
void captions_free(CaptionSources *sources);

// The table's row for the job's frame, or NULL.
const CaptionRow *captions_row(const CaptionSources *sources, const FrameJob *job);

// How far the reveal has come in the cues that show at the top, or at the bottom; 0..1.
double captions_cues_revealed(const FrameJob *job, bool is_on_top);

// Adds the captions of the job's file, at its time.
bool captions_add(CaptionLayout *layout, const CaptionSources *sources, const FrameJob *job, Style style, Error *error);

// The frame's file, or "" if it has none.
const char *captions_input_name(const FrameJob *job);
