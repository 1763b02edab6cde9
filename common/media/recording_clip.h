// A sound file or a pipe as a clip. Its frames have no pixels: they are the steps at which sweeps and followers move.
#pragma once
#include "codec/sound_stream.h"
#include "engine/clip.h"

typedef struct {
    double start, duration; // seconds of it that are used; the second may be INFINITY
    bool is_lenient;
    bool is_measured; // it is read through once first, so that it knows its length and can seek
} RecordingRules;

// Loads the module.
const SoundStreams *recording_streams(Error *error);

// `path` ("-" is standard input) outlives the clip. Errors name the file.
Clip *recording_clip(const char *path, RecordingRules rules, Error *error);
