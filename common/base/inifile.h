// INI text as people type it: config files, patches and legends.
// Lines may end in LF, CRLF or CR and may be indented. '#' and ';' start a comment at the start of a line or after
// white space; a '#' right before a hex digit is a colour. A value may stand in single or double quotes, and inside
// double quotes a doubled quote is one quote.
#pragma once
#include "base/error.h"

typedef struct {
    int line;
    const char *section; // "" before the first
    const char *key;     // NULL for a [section] line itself
    const char *value;   // NULL for a key that stands alone
} IniEntry;

// An entry's strings last only for the call.
typedef bool IniHandler(void *context, const IniEntry *entry, Error *error);

// Cuts up `text`, and stops at the first error, which gets "line N" before it.
bool inifile_parse(char *text, IniHandler *handler, void *context, Error *error);
