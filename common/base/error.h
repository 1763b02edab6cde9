// Failure reports. A function that can fail returns false (or NULL) and fills its caller's Error.
#pragma once
#include <stdbool.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef enum {
    ERROR_FAILURE,   // exit 1
    ERROR_USAGE,     // exit 2
    ERROR_TRUNCATED, // exit 1; the input ended early, which --lenient forgives
    ERROR_SILENT,    // exit 1; already reported, or the reader of our output has gone
} ErrorKind;

typedef struct {
    ErrorKind kind;
    char text[4608]; // room for a whole path and a cause
} Error;

PRINTF_LIKE(3) void error_set(Error *error, ErrorKind kind, const char *format, ...);

// Puts "context: " before the cause.
PRINTF_LIKE(2) void error_prefix(Error *error, const char *format, ...);

// Each of these is false, so a failure is `return FAIL(error, ...)`.
#define FAIL(error, ...) (error_set(error, ERROR_FAILURE, __VA_ARGS__), false)
#define FAIL_USAGE(error, ...) (error_set(error, ERROR_USAGE, __VA_ARGS__), false)
#define FAIL_TRUNCATED(error, ...) (error_set(error, ERROR_TRUNCATED, __VA_ARGS__), false)
#define FAIL_IN(error, ...) (error_prefix(error, __VA_ARGS__), false)
