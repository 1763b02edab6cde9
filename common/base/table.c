#include "base/table.h"

#include "base/text.h"

#include <string.h>

#define ANY_CELL_END "\t,;\r\n"

// The quote that closes a cell, or NULL if the cell's quotes are only part of its words.
static char *closing_quote(char *cell, const char *ends) {
    if (*cell != '"')
        return NULL;
    char *at = cell + 1;
    while ((at = strchr(at, '"')) && at[1] == '"')
        at += 2;
    return at && strchr(ends, at[1]) ? at : NULL;
}

TableReader table_begin(char *text) {
    if (strncmp(text, "sep=", 4) == 0 && text[4] && strchr("\r\n", text[5]))
        return (TableReader){text + 5, text[4]};
    int commas = 0, semicolons = 0;
    bool is_first_cell = true;
    for (char *at = text; *at;) {
        char *close = closing_quote(at, ANY_CELL_END);
        at = close ? close + 1 : at + strcspn(at, ANY_CELL_END);
        if (*at == '\t')
            return (TableReader){text, '\t'};
        commas += is_first_cell && *at == ',';
        semicolons += is_first_cell && *at == ';';
        is_first_cell = *at == '\r' || *at == '\n';
        at += *at != 0;
    }
    return (TableReader){text, semicolons > commas ? ';' : ','};
}

// Returns where the cell ends.
static char *take_cell(TableReader *reader, char *cell) {
    const char ends[] = {reader->separator, '\r', '\n', 0};
    char *close = closing_quote(reader->separator == '\t' ? cell : cell + strspn(cell, " "), ends);
    if (!close)
        return cell + strcspn(cell, ends);
    for (const char *from = strchr(cell, '"') + 1; from < close; from += *from == '"' ? 2 : 1) {
        reader->lines_read += *from == '\n';
        *cell++ = *from;
    }
    *cell = 0;
    return close + 1;
}

int table_next_row(TableReader *reader, char **cells, int most) {
    int count = 0, filled = 0;
    reader->line = ++reader->lines_read;
    for (char mark = reader->separator; mark == reader->separator;) {
        char *cell = reader->cursor, *end = take_cell(reader, cell);
        mark = *end;
        reader->cursor = end + (mark == '\r' && end[1] == '\n' ? 2 : mark != 0);
        *end = 0;
        if (count < most && *(cells[count++] = text_trim(cell)))
            filled = count;
    }
    return filled;
}
