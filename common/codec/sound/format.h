// The sound formats. They have a table of their own, so that picture tools link no sound library.
#pragma once

enum { AUDIO_FORMAT_MAX_ROWS = 16 };

typedef struct {
    const char *name;       // as --format takes it; also the extension of new files
    const char *extensions; // parted by spaces
    int kind;               // libsndfile's; 0 for a format that is not written
    double max_bytes;       // of samples; 0 for no limit
} AudioFormat;

// The default comes first, then the others that are written. Ends with a row that has no name.
extern const AudioFormat audio_format_table[];

// In any letter case; NULL if there is none.
const AudioFormat *audio_format_by_extension(const char *extension);
