// The sound formats. They have a table of their own, so that picture tools link no sound library.
#pragma once
#include <stdbool.h>
#include <stddef.h>

enum { AUDIO_FORMAT_MAX_ROWS = 16 };

typedef enum { AUDIO_NOT_WRITTEN, AUDIO_WAV, AUDIO_FLAC, AUDIO_VORBIS, AUDIO_AIFF, AUDIO_BY_LIBAV } AudioKind;

typedef struct {
    const char *name;       // as --format takes it; also the extension of new files
    const char *extensions; // parted by spaces
    AudioKind kind;
    double max_bytes;      // of samples; 0 for no limit
    const char *container; // libav's name for it
} AudioFormat;

// The default comes first, then the others that are written. Ends with a row that has no name.
extern const AudioFormat audio_format_table[];

// In any letter case; NULL if there is none.
const AudioFormat *audio_format_by_extension(const char *extension);

// Whether bytes begin as one of them does.
bool audio_format_is_content(const void *bytes, size_t size);

static inline bool audio_format_is_lossless(const AudioFormat *format) {
    return format->kind == AUDIO_WAV || format->kind == AUDIO_FLAC || format->kind == AUDIO_AIFF;
}
