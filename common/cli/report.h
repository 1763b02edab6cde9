// Messages and progress on standard error, as the handler of base/log.h. A message is one line, "program: text", in
// which control characters, as in an odd file name, are shown as '?'. Progress shows on a terminal only.
#pragma once
#include "base/error.h"

void report_begin(const char *program);

// With the advice for its cause.
void report_error(Error *error);

// Ends a run: reports the error unless `ok`, and returns the exit status.
int report_exit(bool ok, Error *error);
