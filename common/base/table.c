#include "base/table.h"

#include "base/text.h"

#include <string.h>

#define CELL_ENDS "\t\r\n"

// The quote that closes a cell, or NULL if the cell's quotes are only part of its words.
static char *closing_quote(char *cell) {
    if (*cell != '"')
        return NULL;
    char *at = cell + 1;
    while ((at = strchr(at, '"')) && at[1] == '"')
        at += 2;
    return at && strchr(CELL_ENDS, at[1]) ? at : NULL;
}

// Returns where the cell ends.
static char *take_cell(TableReader *reader, char *cell) {
    char *close = closing_quote(cell);
    if (!close)
        return cell + strcspn(cell, CELL_ENDS);
    for (const char *from = cell + 1; from < close; from += *from == '"' ? 2 : 1) {
        reader->lines_read += *from == '\n';
        *cell++ = *from;
    }
    *cell = 0;
    return close + 1;
}

int table_next_row(TableReader *reader, char **cells, int most) {
    int count = 0, filled = 0;
    reader->line = ++reader->lines_read;
    for (char mark = '\t'; mark == '\t';) {
        char *cell = reader->cursor, *end = take_cell(reader, cell);
        mark = *end;
        reader->cursor = end + (mark == '\r' && end[1] == '\n' ? 2 : mark != 0);
        *end = 0;
        if (count < most && *(cells[count++] = text_trim(cell)))
            filled = count;
    }
    return filled;
}
