// The picture formats. Each is one row of the table in format_table.c, and nothing else lists them.
#pragma once
#include "codec/reader.h"
#include "codec/writer.h"
#include "io/module.h"

// The long size is for formats whose `confirms` looks further.
enum {
    SIGNATURE_BYTES = 16,
    SIGNATURE_LONG_BYTES = 400,
    FORMAT_MAX_SIGNATURES = 6,
    FORMAT_MAX_ROWS = 48,
    FORMAT_LIST_SIZE = 320
};

// Bytes at an offset from the start of a file; '?' stands for any byte.
typedef struct {
    const char *bytes;
    size_t size;
} Signature;

typedef enum {
    HOLDS_ONE_FRAME, // a pipe can still carry several files
    HOLDS_SERIES,    // images back to back, of any sizes
    HOLDS_ANIMATION  // frames of one size
} FrameCapacity;

// What a writer can give up, besides pixels and frames, to make a file smaller.
typedef enum { SHRINKS_NOT, SHRINKS_BY_QUALITY, SHRINKS_BY_COLORS } FormatShrinking;

// The options that only some formats have a use for, in the order of format_option_names.
enum {
    USES_QUALITY = 1 << 0,
    USES_LOSSLESS = 1 << 1, // or it always is
    USES_COMPRESSION = 1 << 2,
    USES_LOOP = 1 << 3,
    USES_DPI = 1 << 4,
    USES_KEEP = 1 << 5,
    USES_CHROMA = 1 << 6
};
extern const char *const format_option_names[];

typedef struct Format {
    const char *name;  // as --format takes it
    const char *title; // for messages

    // Each is a list parted by spaces.
    const char *extensions;        // the first is given to new files
    const char *series_extensions; // that promise images back to back
    const char *read_extensions;   // of variants that are read but not written

    Signature signatures[FORMAT_MAX_SIGNATURES];
    bool (*confirms)(const uint8_t *bytes, size_t size); // a further test, where a signature is too weak

    // The code is either linked in, or named here and found in a module.
    const ImageReader *reader;
    const ImageWriter *writer;
    const Module *module;
    const char *reader_symbol, *writer_symbol;
    const char *written_as; // what a batch writes in its place, if not itself

    // For formats that are only recognised.
    const char *conversion; // a command that converts it
    bool is_sound, is_playlist;
    bool is_document; // a batch passes it over in silence

    // For formats that libav handles. The lists are parted by spaces.
    const char *container;      // libav's name for it
    const char *codecs;         // that it is written with; the first is the default
    const char *alpha_codecs;   // those whose alpha it keeps; the first is the default for pictures that show through
    const char *subtitle_codec; // that text subtitles are written with; NULL if it holds none
    bool holds_any_subtitles;   // as they are, drawn ones too
    const char *copied_sound;   // the codecs of sound that it takes as it is; NULL if it is not written with sound
    bool is_video;

    FrameCapacity capacity;
    FormatShrinking shrinks;
    bool has_alpha, has_16_bits, has_pixel_aspect;
    bool has_pages;    // it takes several frames if they are the pages of such a file
    unsigned uses;     // USES_ bits
    bool has_one_rate; // all frames last as long
    bool is_raw;       // uncompressed: it stays the format of a pipe, and stray bytes after it are a fault
    int max_side;      // pixels; 0 for no limit of its own
} Format;

// Ends with a row that has no name.
extern const Format format_table[];

// Outputs that are no file format: a preview that plays frames at their own pace, and an effect's own text.
extern const Format format_terminal, format_text;

// The format that a name or an extension stands for, in any letter case, or NULL.
const Format *format_by_extension(const char *extension);

// The format that begins with these bytes, or NULL.
const Format *format_by_content(const uint8_t *bytes, size_t size);

enum { FORMAT_EXTENSION_SIZE = 8 };
void format_extension(const Format *format, char extension[FORMAT_EXTENSION_SIZE]);

static inline bool format_is_readable(const Format *format) {
    return format->reader || format->reader_symbol;
}
static inline bool format_is_writable(const Format *format) {
    return format->writer || format->writer_symbol;
}

// Whether the code for it is there.
bool format_is_installed(const Format *format);

// The names of the formats that can be written, NULL-terminated.
void format_writable_names(const char *names[FORMAT_MAX_ROWS]);

// The titles of those that can be read, parted by commas.
void format_readable_titles(char titles[FORMAT_LIST_SIZE]);

// These load the format's module if it has one.
const ImageReader *format_reader(const Format *format, Error *error);
const ImageWriter *format_writer(const Format *format, Error *error);

// Refuses a picture that the format cannot hold.
bool format_check_size(const Format *format, Size size, Error *error);
