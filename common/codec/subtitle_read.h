// SubRip, WebVTT and SubStation subtitles, which the av module reads, and LRC lyrics.
#pragma once
#include "base/subtitles.h"

enum { SUBTITLES_MAX_BYTES = 16 << 20 };

// Fills zeroed subtitles; call subtitles_free whatever the result. The error names the file.
bool subtitles_load(const char *path, Subtitles *subtitles, Error *error);

// What the module exports. It cuts up `text`, which is UTF-8, and `name` is for warnings.
typedef struct {
    bool (*parse)(Buffer *text, const char *name, Subtitles *subtitles, Error *error);
} SubtitleParser;
