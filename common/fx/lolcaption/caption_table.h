// The table of --captions: on each row a file, its top caption, its bottom one, and perhaps a name for the result.
#pragma once
#include "image/text/wording.h"

typedef struct CaptionRow {
    const char *file, *top, *bottom;
    const char *output;      // "" if it has none
    struct CaptionRow *next; // of the same file
    bool is_repeat;          // an earlier row has the same file
    int index;
} CaptionRow;

typedef struct {
    GPtrArray *rows; // in order
    GHashTable *by_file;
} CaptionTable;

// Fills a zeroed table; call caption_table_free whatever the result. It cuts up `text`, which must outlive it.
// A first row that starts with a column's name is a header, and may give the columns in any order.
bool caption_table_parse(CaptionTable *table, char *text, const WordingRules *rules, Error *error);

// Among the rows whose file is the longest ending of `path`, the one of this number, from 0; or NULL.
const CaptionRow *caption_table_find(const CaptionTable *table, const char *path, int number);

void caption_table_free(CaptionTable *table);
