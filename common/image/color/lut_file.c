// Reads .cube files: Adobe's, with one table, and Resolve's, in which a 1D table may come before the 3D one.
#include "image/color/lut.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CURVE_ROWS = 65536 };
static const double LARGEST_NUMBER = 1e6, NARROWEST_DOMAIN = 1e-6;
#define SPACES " \t"

typedef struct {
    int size; // 0 if the file has no such table
    double low[3], high[3];
} CubeTable;

typedef struct {
    CubeTable curve, lattice;
    float (*rows)[3]; // the curve's, then the lattice's
    int row_count;
} CubeFile;

static int rows_wanted(const CubeFile *file) {
    return file->curve.size + file->lattice.size * file->lattice.size * file->lattice.size;
}

static bool read_numbers(char *text, double *numbers, int count, Error *error) {
    for (int i = 0; i < count; i++) {
        const char *word = text_next_word(&text, SPACES);
        if (!word)
            return FAIL(error, "expected %d numbers, not %d", count, i);
        if (!text_to_number(word, &numbers[i]) || fabs(numbers[i]) > LARGEST_NUMBER)
            return FAIL(error, "expected a number such as 0.25, not '%.40s'", word);
    }
    return !text_next_word(&text, SPACES) || FAIL(error, "expected only %d numbers", count);
}

static bool read_size(CubeTable *table, char *text, int most, Error *error) {
    double size = 0;
    if (!read_numbers(text, &size, 1, error))
        return false;
    if (size < 2 || size > most || size != floor(size))
        return FAIL(error, "the size must be a whole number from 2 to %d, not %g", most, size);
    table->size = (int)size;
    return true;
}

static bool read_range(CubeTable *table, char *text, Error *error) {
    double range[2] = {0};
    if (!read_numbers(text, range, 2, error))
        return false;
    for (int c = 0; c < 3; c++) {
        table->low[c] = range[0];
        table->high[c] = range[1];
    }
    return true;
}

// A domain is that of whichever table the file has.
static bool read_domain(double curve[3], double lattice[3], char *text, Error *error) {
    if (!read_numbers(text, curve, 3, error))
        return false;
    memcpy(lattice, curve, 3 * sizeof *curve);
    return true;
}

// Other keywords, such as TITLE, are passed over.
static bool read_keyword(CubeFile *file, char *line, Error *error) {
    const char *word = text_next_word(&line, SPACES);
    bool is_curve_size = text_same_name(word, "LUT_1D_SIZE"), is_lattice_size = text_same_name(word, "LUT_3D_SIZE");
    if ((is_curve_size || is_lattice_size) && file->rows)
        return FAIL(error, "%s must come before the table", word);
    if (is_curve_size)
        return read_size(&file->curve, line, MAX_CURVE_ROWS, error);
    if (is_lattice_size)
        return read_size(&file->lattice, line, LUT_MAX_SIDE, error);
    if (text_same_name(word, "LUT_1D_INPUT_RANGE"))
        return read_range(&file->curve, line, error);
    if (text_same_name(word, "LUT_3D_INPUT_RANGE"))
        return read_range(&file->lattice, line, error);
    if (text_same_name(word, "DOMAIN_MIN"))
        return read_domain(file->curve.low, file->lattice.low, line, error);
    if (text_same_name(word, "DOMAIN_MAX"))
        return read_domain(file->curve.high, file->lattice.high, line, error);
    return true;
}

static bool read_row(CubeFile *file, char *line, Error *error) {
    int wanted = rows_wanted(file);
    if (wanted == 0)
        return FAIL(error, "expected LUT_3D_SIZE or LUT_1D_SIZE first, as in a .cube file");
    if (file->row_count == wanted)
        return FAIL(error, "the table has more than the %d rows that its size calls for", wanted);
    if (!file->rows)
        file->rows = memory_zeroed((size_t)wanted, sizeof *file->rows, error);
    double numbers[3] = {0};
    if (!file->rows || !read_numbers(line, numbers, 3, error))
        return false;
    for (int c = 0; c < 3; c++)
        file->rows[file->row_count][c] = (float)numbers[c];
    file->row_count++;
    return true;
}

static bool read_lines(CubeFile *file, char *text, Error *error) {
    char *line;
    for (int number = 1; (line = text_next_line(&text)); number++) {
        line[strcspn(line, "#")] = 0;
        line = text_trim(line);
        if (*line && !(isalpha((unsigned char)*line) ? read_keyword : read_row)(file, line, error))
            return FAIL_IN(error, "line %d", number);
    }
    if (!file->rows)
        return FAIL(error, "not a .cube file: it has no table");
    if (file->row_count < rows_wanted(file))
        return FAIL(error, "the table has %d of the %d rows that its size calls for", file->row_count,
                    rows_wanted(file));
    for (int c = 0; c < 3; c++)
        if (fmin(file->curve.high[c] - file->curve.low[c], file->lattice.high[c] - file->lattice.low[c]) <
            NARROWEST_DOMAIN)
            return FAIL(error, "the domain's maximum must be above its minimum");
    return true;
}

static double share_of_domain(const CubeTable *table, int channel, double value) {
    return (value - table->low[channel]) / (table->high[channel] - table->low[channel]);
}

// Before a lattice, the curves' levels span its domain.
static void build_curves(Lut *lut, const CubeFile *file) {
    int last = file->curve.size - 1;
    for (int c = 0; c < 3; c++)
        for (int level = 0; level < 256; level++) {
            double place = clamp(share_of_domain(&file->curve, c, level / 255.0), 0, 1) * last;
            int row = min_int((int)place, last - 1);
            double value = lerp(file->rows[row][c], file->rows[row + 1][c], place - row);
            if (file->lattice.size)
                value = share_of_domain(&file->lattice, c, value);
            lut->curves.of[c][level] = to_byte((float)(255 * value));
        }
    lut->has_curves = true;
}

static bool build_lattice(Lut *lut, const CubeFile *file, Error *error) {
    int count = file->row_count - file->curve.size;
    lut->nodes = memory_zeroed((size_t)count, sizeof *lut->nodes, error);
    if (!lut->nodes)
        return false;
    lut->side = file->lattice.size;
    for (int c = 0; c < 3; c++) {
        double black = lut->has_curves ? 0 : share_of_domain(&file->lattice, c, 0);
        double white = lut->has_curves ? 1 : share_of_domain(&file->lattice, c, 1);
        lut->offset[c] = (float)(black * (lut->side - 1));
        lut->scale[c] = (float)((white - black) * (lut->side - 1) / 255);
        for (int i = 0; i < count; i++) {
            float steps = (255 * file->rows[file->curve.size + i][c] - LUT_LOWEST_LEVEL) / LUT_STEP_LEVELS;
            lut->nodes[i] |= (uint32_t)(clampf(steps, 0, 1023) + 0.5f) << 10 * c;
        }
    }
    return true;
}

bool lut_parse(Lut *lut, char *text, Error *error) {
    *lut = (Lut){0};
    CubeFile file = {.curve.high = {1, 1, 1}, .lattice.high = {1, 1, 1}};
    bool ok = read_lines(&file, text, error);
    if (ok && file.curve.size)
        build_curves(lut, &file);
    ok = ok && (!file.lattice.size || build_lattice(lut, &file, error));
    free(file.rows);
    return ok;
}
