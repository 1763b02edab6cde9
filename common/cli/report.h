// Messages and progress on standard error. Any thread may call these.
#pragma once
#include "base/error.h"

extern const char *report_program;
extern bool report_is_verbose;

// One line, "program: text". Control characters, as in an odd file name, are shown as '?'.
PRINTF_LIKE(1) void report(const char *format, ...);

#define REPORT_VERBOSE(...) (report_is_verbose ? report(__VA_ARGS__) : (void)0)

// Ends a run: reports the error unless `ok`, and returns the exit status.
int report_exit(bool ok, const Error *error);

// Shows how far long work has come, and the time left, on a terminal only. `total` is 0 if unknown.
// Work is timed from the last call whose `done` was 0.
void report_progress(double done, double total, const char *unit);

// Takes the progress line away.
void report_progress_end(void);
