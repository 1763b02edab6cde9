// Failure reports. A function that can fail returns false (or NULL) and fills its caller's Error.
#pragma once
#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef enum {
    ERROR_FAILURE,   // exit 1
    ERROR_USAGE,     // exit 2
    ERROR_TRUNCATED, // exit 1; the input ended early, which lenient reading forgives
    ERROR_SILENT,    // exit 1; already reported, or the reader of our output has gone
} ErrorKind;

// Causes that an option can cure. The code that fails knows no options; cli/advice.c names them.
enum {
    CAUSE_OTHER,
    CAUSE_DAMAGED_INPUT,
    CAUSE_PIXEL_LIMIT,
    CAUSE_LARGE_PICTURE,
    CAUSE_LARGE_LOSSY_PICTURE,
    CAUSE_LONG_SOUND,
    CAUSE_FOLDER,
    CAUSE_UNKNOWN_CONTENT,
    CAUSE_ENCODING,
    CAUSE_SOUND_AS_PICTURE,
    CAUSE_SOUND_AS_TEXT,
    CAUSE_BYTE_LIMIT,
    CAUSE_NO_FONT,
    CAUSE_LOUDNESS,
    CAUSE_FULL_DISK,
    CAUSE_UNTRUSTED,
    CAUSE_FIRST_OWN // an effect numbers its own causes from here; see Command.advice
};

typedef struct {
    ErrorKind kind;
    int cause;
    char text[4608]; // room for a whole path and a cause
} Error;

PRINTF_LIKE(4) void error_set_cause(Error *error, ErrorKind kind, int cause, const char *format, ...);
#define error_set(error, kind, ...) error_set_cause(error, kind, CAUSE_OTHER, __VA_ARGS__)

// Puts "context: " before the text.
PRINTF_LIKE(2) void error_prefix(Error *error, const char *format, ...);

// Each of these is false, so a failure is `return FAIL(error, ...)`.
#define FAIL(error, ...) (error_set(error, ERROR_FAILURE, __VA_ARGS__), false)
#define FAIL_USAGE(error, ...) (error_set(error, ERROR_USAGE, __VA_ARGS__), false)
#define FAIL_TRUNCATED(error, ...) (error_set(error, ERROR_TRUNCATED, __VA_ARGS__), false)
#define FAIL_BECAUSE(error, cause, ...) (error_set_cause(error, ERROR_FAILURE, cause, __VA_ARGS__), false)
#define FAIL_IN(error, ...) (error_prefix(error, __VA_ARGS__), false)
