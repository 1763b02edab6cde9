// Reads whatever libsndfile or else libav does, from a file or a pipe, known by content.
#pragma once
#include "audio/sound.h"

typedef struct {
    double max_seconds;
    bool lenient; // keep what decodes of a truncated or damaged file
} AudioRules;

// Appends the file ("-" is standard input) to a mono `sound`, mixed down and at the sound's rate. Samples that are not
// numbers become silence. Empty input, and input longer than `max_seconds`, are errors. The error names the file.
bool audio_read(const char *path, AudioRules rules, Sound *sound, Error *error);

// Whether a file in a folder is for audio_read: it opens, or it is named like audio and so is a fault to report.
bool audio_recognise(const char *path);
