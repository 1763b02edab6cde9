// From a caption as the user wrote it to the characters that are drawn.
#pragma once
#include "base/error.h"
#include "base/provenance.h"

#include <pango/pango.h>

enum { WORDING_MAX_CHARACTERS = 10000 };

typedef struct {
    bool escapes; // \n breaks a line, and \\n is a backslash and an n
    bool markup;  // Pango markup
    bool capitals;
    const char *language; // a tag such as "tr", for the capitals; NULL to go by the letters
    const char *file;     // whose name replaces {name}; NULL to leave that and {date} as they are
    const Date *date;     // for {date}; NULL while a caption is only being checked
} WordingRules;

typedef struct {
    char *text;
    PangoAttrList *attributes;
} Wording;

// Fills a zeroed wording; call wording_free whatever the result. Errors say where in `source` the fault is.
bool wording_prepare(Wording *wording, const char *source, const WordingRules *rules, Error *error);
void wording_free(Wording *wording);

// Only checks.
bool wording_check(const char *source, const WordingRules *rules, Error *error);
