#include "fx/lolcaption/caption_table.h"

#include "base/table.h"
#include "base/text.h"

#include <string.h>

enum { COLUMN_FILE, COLUMN_TOP, COLUMN_BOTTOM, COLUMN_OUTPUT, COLUMNS, MOST_CELLS = 32 };

static int column_named(const char *cell) {
    static const char *const names[] = {"file",     "top",         "bottom",      "output",    "filename",
                                        "top-text", "bottom-text", "output-file", "file-name", NULL};
    int index = text_find_name(names, cell);
    return index < 0 ? index : index % COLUMNS;
}

// Sets where each column is, if this row is a header: it names the file column and at least one other.
static bool read_header(char *const *cells, int count, int *places) {
    int found[COLUMNS] = {MOST_CELLS, MOST_CELLS, MOST_CELLS, MOST_CELLS};
    for (int i = count - 1; i >= 0; i--)
        if (column_named(cells[i]) >= 0)
            found[column_named(cells[i])] = i;
    if (found[COLUMN_FILE] == MOST_CELLS || (found[COLUMN_TOP] == MOST_CELLS && found[COLUMN_BOTTOM] == MOST_CELLS))
        return false;
    memcpy(places, found, sizeof found);
    return true;
}

// Some systems store a name's accents apart from their letters, and some joined.
static char *key_of(const char *file) {
    return g_utf8_validate(file, -1, NULL) ? g_utf8_normalize(file, -1, G_NORMALIZE_NFC) : g_strdup(file);
}

static bool leaves_folder(const char *name) {
    return *name == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../");
}

static bool add_row(CaptionTable *table, char *const *cells, int count, const int *places, const WordingRules *rules,
                    Error *error) {
    const char *values[COLUMNS];
    for (int column = 0; column < COLUMNS; column++)
        values[column] = places[column] < count ? cells[places[column]] : "";
    CaptionRow row = {values[COLUMN_FILE], values[COLUMN_TOP], values[COLUMN_BOTTOM], values[COLUMN_OUTPUT],
                      .index = (int)table->rows->len};
    row.file += strncmp(row.file, "./", 2) == 0 ? 2 : 0;
    if (count == 1 && strstr(row.file, "  "))
        return FAIL(error, "the columns must be parted by tabs, commas or semicolons");
    if (leaves_folder(row.output))
        return FAIL(error, "the output %.200s lies outside the folder of -d", row.output);
    if (!*row.file)
        return FAIL(error, "the row names no file");
    if (!wording_check(row.top, rules, error) || !wording_check(row.bottom, rules, error))
        return false;
    CaptionRow *kept = g_memdup2(&row, sizeof row);
    g_ptr_array_add(table->rows, kept);
    char *key = key_of(row.file);
    CaptionRow *last = g_hash_table_lookup(table->by_file, key);
    if (!last) {
        g_hash_table_insert(table->by_file, key, kept);
        return true;
    }
    while (last->next)
        last = last->next;
    last->next = kept;
    kept->is_repeat = true;
    g_free(key);
    return true;
}

// Rows above a header are a title, and do not count.
bool caption_table_parse(CaptionTable *table, char *text, const WordingRules *rules, Error *error) {
    *table = (CaptionTable){g_ptr_array_new_with_free_func(g_free),
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    int places[COLUMNS] = {COLUMN_FILE, COLUMN_TOP, COLUMN_BOTTOM, MOST_CELLS};
    int width = COLUMN_OUTPUT;
    bool has_header = false;
    for (TableReader reader = table_begin(text); *reader.cursor;) {
        char *cells[MOST_CELLS];
        int count = table_next_row(&reader, cells, MOST_CELLS);
        if (!has_header && (has_header = read_header(cells, count, places))) {
            g_hash_table_remove_all(table->by_file);
            g_ptr_array_set_size(table->rows, 0);
            width = count;
        } else if (count > width && reader.separator != '\t') {
            return FAIL(
                error,
                "line %d: more than %d cells; put quotes round words that hold '%c', or name each column in a header",
                reader.line, width, reader.separator);
        } else if (count > 0 && !add_row(table, cells, count, places, rules, error)) {
            error->kind = ERROR_FAILURE;
            return FAIL_IN(error, "line %d", reader.line);
        }
    }
    return table->rows->len > 0 || FAIL(error, "holds no rows");
}

const CaptionRow *caption_table_find(const CaptionTable *table, const char *path, int number) {
    char *key = key_of(path);
    const CaptionRow *row = g_hash_table_lookup(table->by_file, key);
    for (const char *slash = strchr(key, '/'); !row && slash; slash = strchr(slash + 1, '/'))
        row = g_hash_table_lookup(table->by_file, slash + 1);
    g_free(key);
    for (; row && number > 0; number--)
        row = row->next;
    return row;
}

void caption_table_free(CaptionTable *table) {
    if (table->rows) {
        g_hash_table_destroy(table->by_file);
        g_ptr_array_free(table->rows, TRUE);
    }
}
