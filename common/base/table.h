// Tab-separated rows as spreadsheets save them: a cell may stand in double quotes, and then hold tabs, line breaks and
// doubled quotes.
#pragma once

typedef struct {
    char *cursor; // the text, which is cut up; reading is over when it points at the terminator
    int line;     // on which the last row began
    int lines_read;
} TableReader;

// Returns the number of cells, trimmed, up to the last that is not empty. Cells past `most` are dropped.
int table_next_row(TableReader *reader, char **cells, int most);
