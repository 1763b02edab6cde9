// Gives a story its words, and each word its time.
#pragma once
#include "base/subtitles.h"
#include "fx/kinetext/story.h"

// Both fill a zeroed story, which has no blocks if the text has no words.
bool timing_read_text(Story *story, const char *text, double words_a_minute, Error *error);

// A cue's first word appears at its start, and the rest at the reading speed, or faster or slower to suit the cue.
bool timing_read_subtitles(Story *story, const Subtitles *subtitles, double words_a_minute, Error *error);
