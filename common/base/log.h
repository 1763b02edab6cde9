// Notes and progress from code that has no terminal of its own. Any thread may call these. They go nowhere until the
// program sets a handler.
#pragma once
#include "base/error.h"
#include "base/shared.h"

#define log_handler (process_wide->log)

// One line, without the program's name or a line break.
PRINTF_LIKE(1) void log_note(const char *format, ...);

#define LOG_VERBOSE(...) (log_handler.is_verbose ? log_note(__VA_ARGS__) : (void)0)

// How far long work has come. `total` is 0 if unknown. Work is timed from the last call whose `done` was 0.
void log_progress(double done, double total, const char *unit);
void log_progress_end(void);
