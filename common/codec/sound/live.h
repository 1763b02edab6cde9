// WAV and FLAC, read from a pipe as they arrive.
#pragma once
#include "codec/sound/recording.h"

// It must not be moved while its recording is open.
typedef struct {
    Source *source;
    sf_count_t at, consumed; // bytes: libsndfile's place, and the source's
    sf_count_t size;
    bool is_open; // until then the source is only peeked at
} LivePipe;

// False for any other content, of which nothing has then been consumed.
bool live_open(LivePipe *pipe, Source *source, Recording *recording);
