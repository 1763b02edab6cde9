#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

void log_note(const char *format, ...) {
    char text[sizeof(Error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (log_handler.note)
        log_handler.note(text);
}

void log_progress(double done, double total, const char *unit) {
    if (log_handler.progress)
        log_handler.progress(done, total, unit);
}

void log_progress_end(void) {
    if (log_handler.progress_end)
        log_handler.progress_end();
}
