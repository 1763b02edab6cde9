#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set_cause(Error *error, ErrorKind kind, int cause, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    error->kind = kind;
    error->cause = cause;
}

void error_prefix(Error *error, const char *format, ...) {
    char context[sizeof error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    Error inner = *error;
    error_set_cause(error, inner.kind, inner.cause, "%s: %s", context, inner.text);
}
