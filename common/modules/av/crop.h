// The crop that a container asks for: MP4's clean aperture, or Matroska's. libav does not apply them.
#pragma once
#include "base/geometry.h"
#include "modules/av/demuxer.h"

// The part of a stream's frames, of this size, that a player shows. It may correct *aspect, the shape of a pixel.
Rect crop_find(const Demuxer *demuxer, const AVStream *stream, Size size, AVRational *aspect);
