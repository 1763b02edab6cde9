#include "param/option.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

int option_row_at(const OptionStates *states, size_t offset) {
    int row = 0;
    while (states->rows[row].name && states->rows[row].offset != offset)
        row++;
    assert(states->rows[row].name);
    return row;
}

void option_copy_given(const OptionStates *states, void *to, const void *from) {
    for (int row = 0; states->rows[row].name; row++) {
        const Option *option = &states->rows[row];
        if (states->given[row])
            memcpy((char *)to + option->offset, (const char *)from + option->offset, option->size);
    }
}

int option_read_numbers(const char *text, double *numbers, int count) {
    for (int read = 0; read < count; read++) {
        char *end;
        numbers[read] = strtod(text, &end);
        if (end == text || !isfinite(numbers[read]))
            return -1;
        text = end + strspn(end, " \t");
        if (*text != ',')
            return *text ? -1 : read + 1;
        text++;
    }
    return -1;
}
