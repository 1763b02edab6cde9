#include "fx/lpcsay/formats/table.h"

#include "base/maths.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define SIGNATURE "lpcsay frames"
#define CELL_MARKS "\t,;|"
enum {
    VERSION = 1,
    COLUMN_ENERGY = 0,
    COLUMN_REPEAT,
    COLUMN_PITCH,
    COLUMN_K,
    COLUMNS = COLUMN_K + ORDER,
    MAX_CELLS = 256
};

static const char *const column_names[] = {"energy", "repeat", "pitch", "k1", "k2", "k3",  "k4",
                                           "k5",     "k6",     "k7",    "k8", "k9", "k10", NULL};

typedef struct {
    Speech *speech;
    bool chip_is_fixed;
    int width;            // of the header row, in cells; 0 until there is one
    char separator;       // as in the header row
    int cell_of[COLUMNS]; // where each column is
} Reader;

static uint8_t *field(LpcFrame *frame, int column) {
    return column == COLUMN_ENERGY   ? &frame->energy
           : column == COLUMN_REPEAT ? &frame->repeat
           : column == COLUMN_PITCH  ? &frame->pitch
                                     : &frame->k[column - COLUMN_K];
}

// Whether the stream has this field, which the earlier fields decide.
static bool carries(const LpcFrame *frame, int column) {
    return column == COLUMN_ENERGY || (frame_sounds(frame) && column - COLUMN_K < frame_order(frame));
}

// A ' ' separator stands for any run of spaces and tabs.
static int split(char *line, char separator, char **cells) {
    const char *marks = separator == ' ' ? " \t" : (char[]){separator, 0};
    int count = 0;
    for (bool more = true; more && count < MAX_CELLS; line++) {
        line += strspn(line, separator == ' ' ? " \t" : " ");
        char *start = line, *to = line;
        for (bool quotable = *line == '"', quoted = false; *line && (quoted || !strchr(marks, *line)); line++)
            if (quotable && *line == '"')
                quoted = !quoted;
            else
                *to++ = *line;
        more = *line;
        *to = 0;
        cells[count++] = text_trim(start);
    }
    while (count > 0 && !*cells[count - 1])
        count--;
    return count;
}

static bool read_signature(Reader *reader, char *rest, Error *error) {
    const char *gaps = " \"" CELL_MARKS, *version = text_next_word(&rest, gaps), *name = text_next_word(&rest, gaps);
    double number;
    if (!version || !text_to_number(version, &number) || number != VERSION)
        return FAIL(error, "this table is version '%.20s', and this lpcsay reads version %d", version ? version : "",
                    VERSION);
    int chip = name ? text_find_name(chip_names, name) : -1;
    if (chip < 0)
        return FAIL(error, "the chip must be tms5220, tms5100 or talkie, not '%.20s'", name ? name : "");
    // Talkie plays the TMS5220's frames, so either can be chosen for the other's table.
    if (reader->chip_is_fixed && chip_models[chip].pitch_bits == reader->speech->chip->pitch_bits)
        return true;
    if (&chip_models[chip] != reader->speech->chip && (reader->chip_is_fixed || reader->speech->count))
        return FAIL_BECAUSE(error, CAUSE_OTHER_CHIP, "this table is for the %s, not the %s", chip_models[chip].name,
                            reader->speech->chip->name);
    reader->speech->chip = &chip_models[chip];
    return true;
}

static bool read_header(Reader *reader, char *line, Error *error) {
    char *cells[MAX_CELLS];
    const char *mark = strpbrk(strcasestr(line, "energy"), CELL_MARKS);
    mark = mark ? mark : strpbrk(line, CELL_MARKS);
    reader->separator = mark ? *mark : ' ';
    reader->width = split(line, reader->separator, cells);
    for (int column = 0; column < COLUMNS; column++) {
        int found = 0;
        for (int i = 0; i < reader->width; i++)
            if (text_same_name(cells[i], column_names[column])) {
                reader->cell_of[column] = i;
                found++;
            }
        if (found != 1)
            return FAIL(error, "the header has %s column named %s", found ? "more than one" : "no",
                        column_names[column]);
    }
    return true;
}

static bool read_cell(const Chip *chip, char *cell, int column, LpcFrame *frame, Error *error) {
    int bits = column == COLUMN_ENERGY   ? ENERGY_BITS
               : column == COLUMN_REPEAT ? 1
               : column == COLUMN_PITCH  ? chip->pitch_bits
                                         : chip_k_bits[column - COLUMN_K];
    double value;
    if (!carries(frame, column))
        return true;
    if (!*cell || strcmp(cell, "-") == 0)
        return FAIL(error, "%s is missing, and this kind of frame needs it", column_names[column]);
    char *comma = strchr(cell, ',');
    if (comma && strspn(comma + 1, "0") == strlen(comma + 1) && strlen(comma + 1) != 3)
        *comma = 0;
    if (!text_to_number(cell, &value) || value != floor(value) || value < 0 || value >= 1 << bits)
        return FAIL(error, "%s takes a whole number from 0 to %d, not '%.20s'", column_names[column], (1 << bits) - 1,
                    cell);
    *field(frame, column) = (uint8_t)value;
    return true;
}

static bool read_row(Reader *reader, char *line, Error *error) {
    char *cells[MAX_CELLS], none[] = "";
    // A row typed into a tabbed table often has spaces for its tabs.
    bool spaced = reader->separator == '\t' && !strchr(line, '\t');
    int count = split(line, spaced ? ' ' : reader->separator, cells);
    for (int i = reader->width; i < count; i++)
        if (*cells[i] == '#')
            count = i;
    if (count > reader->width)
        return FAIL(error, "%d cells, but the header has %d", count, reader->width);
    LpcFrame frame = {0};
    for (int column = 0; column < COLUMNS; column++)
        if (!read_cell(reader->speech->chip, reader->cell_of[column] < count ? cells[reader->cell_of[column]] : none,
                       column, &frame, error))
            return false;
    return speech_append(reader->speech, frame, error);
}

// A spreadsheet's errors, such as #REF! and #N/A, are cells, so that their rows are not lost.
static bool is_comment(const char *text) {
    if (*text != '#')
        return false;
    size_t length = strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return strncmp(text, "#N/A", 4) != 0 && (length < 3 || (text[length + 1] != '!' && text[length + 1] != '?'));
}

static bool read_line(Reader *reader, char *line, Error *error) {
    char *start = line + strspn(line, " \"" CELL_MARKS), *words = start + strspn(start, "# \"" CELL_MARKS);
    if (strncasecmp(words, "lpcsay", 6) == 0 && words[6] && strncasecmp(words + 7, "frames", 6) == 0)
        return read_signature(reader, words + strlen(SIGNATURE), error);
    if (is_comment(start) || !*start)
        return true;
    if (strcasestr(line, "energy") && strcasestr(line, "k1") && strcasestr(line, "pitch"))
        return read_header(reader, line, error);
    // Titles may stand above the header, but a frame there would be lost.
    if (!reader->width)
        return strspn(line, "0123456789- \"" CELL_MARKS) < strlen(line) || !strpbrk(start, " " CELL_MARKS) ||
               FAIL(error, "a frame comes before the header row (energy, repeat, pitch, k1 to k10)");
    return read_row(reader, line, error);
}

bool table_read(char *text, bool chip_is_fixed, Speech *speech, Error *error) {
    Reader reader = {.speech = speech, .chip_is_fixed = chip_is_fixed};
    int before = speech->count, number = 1;
    for (char *line; (line = text_next_line(&text)); number++)
        if (!read_line(&reader, line, error))
            return FAIL_IN(error, "line %d", number);
    if (speech->count == before)
        return FAIL(error, "%s",
                    reader.width || number == 1 ? "empty input: no frames"
                                                : "no header row (energy, repeat, pitch, k1 to k10)");
    return speech_end(speech, error);
}

bool table_write_head(const Chip *chip, Buffer *out, Error *error) {
    char header[8 * COLUMNS];
    text_join(header, sizeof header, column_names, "\t");
    return buffer_printf(out, error, "# " SIGNATURE " %d %s\n%s\n", VERSION, chip->name, header);
}

bool table_write_rows(const Speech *speech, Buffer *out, Error *error) {
    bool ok = true;
    for (int n = 0; ok && n < speech->count; n++) {
        LpcFrame frame = speech->frames[n];
        char row[8 * COLUMNS];
        size_t length = 0;
        for (int column = 0; column < COLUMNS; column++)
            length += (size_t)(carries(&frame, column)
                                   ? snprintf(row + length, sizeof row - length, "%d\t", *field(&frame, column))
                                   : snprintf(row + length, sizeof row - length, "-\t"));
        row[length - 1] = '\n';
        ok = buffer_append(out, row, length, error);
    }
    return ok;
}
