// The table of --captions: a file, its top caption and its bottom one on each row.
#pragma once
#include "image/text/wording.h"

typedef struct {
    const char *file, *top, *bottom;
} CaptionRow;

typedef struct {
    GPtrArray *rows; // in order
    GHashTable *by_file;
} CaptionTable;

// Fills a zeroed roster; call caption_table_free whatever the result. It cuts up `text`, which must outlive it.
// A first row that starts with a column's name is a header, and may give the columns in any order.
bool caption_table_parse(CaptionTable *table, char *text, const WordingRules *rules, Error *error);

// The row whose file is the longest ending of `path`, or NULL.
const CaptionRow *caption_table_find(const CaptionTable *table, const char *path);

void caption_table_free(CaptionTable *table);
