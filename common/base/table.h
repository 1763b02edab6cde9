// Rows as spreadsheets save them, parted by tabs, commas or semicolons. A cell may stand in double quotes, and then
// hold separators, line breaks and doubled quotes.
#pragma once

typedef struct {
    char *cursor; // the text, which is cut up; reading is over when it points at the terminator
    char separator;
    int line; // on which the last row began
    int lines_read;
} TableReader;

// The separator is the one that a first line "sep=;" names; else the tab, if one stands outside quotes; else whichever
// of the others ends more rows' first cells.
TableReader table_begin(char *text);

// Returns the number of cells, trimmed, up to the last that is not empty. Cells past `most` are dropped.
int table_next_row(TableReader *reader, char **cells, int most);
