// The table of --captions: a file, its top caption and its bottom one on each row.
#pragma once
#include "image/wording.h"

typedef struct {
    const char *file, *top, *bottom;
} RosterRow;

typedef struct {
    GPtrArray *rows; // in order
    GHashTable *by_file;
} Roster;

// Fills a zeroed roster; call roster_free whatever the result. It cuts up `text`, which must outlive it.
// A first row that starts with a column's name is a header, and may give the columns in any order.
bool roster_parse(Roster *roster, char *text, const WordingRules *rules, Error *error);

// The row whose file is the longest ending of `path`, or NULL.
const RosterRow *roster_find(const Roster *roster, const char *path);

void roster_free(Roster *roster);
