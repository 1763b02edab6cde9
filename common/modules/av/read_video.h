// What the sound's reader needs of an open video.
#pragma once
#include "codec/reader.h"
#include "modules/av/demuxer.h"

// `stream` is being read by reader_video. *sound holds a pipe's sound so far, and is NULL for a file.
Demuxer *read_video_demuxer(const ImageStream *stream, const Tap **sound);
