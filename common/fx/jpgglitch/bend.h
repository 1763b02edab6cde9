// The two ways to bend a frame: as a JPEG file, and as pixels by way of one. The job's params are GlitchParams, and its
// shared data is a PokeList.
#pragma once
#include "effect/effect.h"
#include "fx/jpgglitch/params.h"

// Whether the job needs bend_pixels.
bool bend_is_by_pixels(const GlitchParams *params);

// Whether a picture's alpha is put back on the result, and not flattened away.
bool bend_keeps_alpha(const FrameJob *job);

// The input's own bytes, or NULL if it comes as pixels.
const Buffer *bend_source_jpeg(const FrameJob *job);

// Opens the input's own JPEG, or else its picture encoded as one.
bool bend_open_parsed(const FrameJob *job, ParsedJpeg *parsed, Error *error);

bool bend_file(FrameJob *job, const ParsedJpeg *parsed, Error *error);
bool bend_pixels(FrameJob *job, Error *error);

// Lists the segments of the JPEG that would be bent.
bool bend_write_map(FrameJob *job, Error *error);
