#include "codec/sound/format.h"

#include "base/text.h"

#include <sndfile.h>

#define MAX_32_BIT_BYTES 4.29e9

const AudioFormat audio_format_table[] = {
    {"wav", "wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, MAX_32_BIT_BYTES},
    {"flac", "flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
    {"ogg", "ogg oga", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
    {"aiff", "aiff aif aifc", SF_FORMAT_AIFF | SF_FORMAT_PCM_16, MAX_32_BIT_BYTES},
    {"mp3", "mp3"},
    {"m4a", "m4a aac"},
    {"opus", "opus"},
    {"wma", "wma"},
    {0},
};

const AudioFormat *audio_format_by_extension(const char *extension) {
    for (const AudioFormat *format = audio_format_table; format->name; format++)
        if (text_lists(format->extensions, extension))
            return format;
    return NULL;
}
