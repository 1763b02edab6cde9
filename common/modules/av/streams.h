// What a container's streams are, besides the picture and the sound that a player would choose.
#pragma once
#include "codec/stream_info.h"
#include "modules/av/demuxer.h"

// AVMEDIA_TYPE_UNKNOWN for those two, and for cover art.
enum AVMediaType stream_further_kind(const Demuxer *demuxer, int index);

bool stream_is_text(const AVStream *stream);

// For sound and subtitles.
bool stream_can_be_carried(const AVStream *stream);

FurtherParts streams_count_further(const Demuxer *demuxer);

// Seconds by which the sound outlasts the picture; 0 if the file does not say.
double streams_sound_overhang(const Demuxer *demuxer);
