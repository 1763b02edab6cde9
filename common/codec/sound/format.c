#include "codec/sound/format.h"

#include "base/text.h"

#include <string.h>

#define MAX_32_BIT_BYTES 4.29e9

const AudioFormat audio_format_table[] = {
    {"wav", "wav", AUDIO_WAV, MAX_32_BIT_BYTES},
    {"flac", "flac", AUDIO_FLAC},
    {"ogg", "ogg oga", AUDIO_VORBIS},
    {"aiff", "aiff aif aifc", AUDIO_AIFF, MAX_32_BIT_BYTES},
    {"mp3", "mp3", AUDIO_BY_LIBAV, .container = "mp3"},
    {"opus", "opus", AUDIO_BY_LIBAV, .container = "opus"},
    {"m4a", "m4a", AUDIO_BY_LIBAV, .container = "ipod"},
    {"aac", "aac"},
    {"wma", "wma"},
    {0},
};

bool audio_format_is_content(const void *bytes, size_t size) {
    static const struct {
        size_t at;
        const char *text;
    } marks[] = {{8, "WAVE"}, {8, "AIF"},     {0, "fLaC"},     {0, "OggS"},
                 {0, "ID3"},  {4, "ftypM4A"}, {0, "\xff\xfb"}, {0, "\xff\xf3"}};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        size_t length = strlen(marks[i].text);
        if (size >= marks[i].at + length && memcmp((const char *)bytes + marks[i].at, marks[i].text, length) == 0)
            return true;
    }
    return false;
}

const AudioFormat *audio_format_by_extension(const char *extension) {
    for (const AudioFormat *format = audio_format_table; format->name; format++)
        if (text_lists(format->extensions, extension))
            return format;
    return NULL;
}
