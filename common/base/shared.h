// What there is only one of in a process. A loadable module has its own copy of the code that it calls, so whoever
// loads it, a program or the library, lends it these; see io/module.h.
#pragma once
#include "base/error.h"

// Marks what a module exports.
#define PROCESS_WIDE __attribute__((visibility("default")))

typedef struct {
    void (*note)(const char *text);
    void (*progress)(double done, double total, const char *unit);
    void (*progress_end)(void);
    bool is_verbose;
} LogHandler;

typedef struct {
    LogHandler log;
    _Atomic double max_pixels;
    const char *module_folder; // NULL for the one beside the program's
    bool is_guest; // in someone else's program, whose standard streams, signals and environment are left alone
    _Atomic bool stops_reading; // a read that a signal interrupts then ends its input

    // For a program that may read only certain files: if it is set, it judges each path before that is opened.
    bool (*admits)(const char *path, Error *error);
} ProcessWide;

extern ProcessWide *_Atomic process_wide;
