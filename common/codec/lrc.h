// LRC lyrics: lines that begin with one [m:ss.xx] time or more, perhaps with a <m:ss.xx> time before each word.
#pragma once
#include "base/subtitles.h"

enum { LRC_MAX_LINES = 10000 };

// Whether some line begins with such a time, and the text is no other kind of subtitles.
bool lrc_is_lyrics(const char *text);

// Cuts up `text`.
bool lrc_parse(char *text, Subtitles *subtitles, Error *error);
