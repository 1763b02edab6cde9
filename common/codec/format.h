// The picture formats. Each is one row of the table in format_table.c, and nothing else lists them.
#pragma once
#include "codec/module.h"
#include "codec/reader.h"
#include "codec/writer.h"

enum { SIGNATURE_BYTES = 16, FORMAT_MAX_SIGNATURES = 6, FORMAT_MAX_ROWS = 48, FORMAT_LIST_SIZE = 256 };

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
    const char *conversion; // for a format that is only recognised: a command that converts it
    bool is_document;       // a batch passes it over in silence

    FrameCapacity capacity;
    bool has_alpha;
    bool is_raw;    // uncompressed: it stays the format of a pipe, and stray bytes after it are a fault
    int max_side;   // pixels; 0 for no limit of its own
    double max_fps; // that players honour; 0 for no limit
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
