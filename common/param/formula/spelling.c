#include "param/formula/spelling.h"

#include "param/formula/formula.h"

#include <ctype.h>
#include <string.h>

// Letters added, dropped, changed or swapped with their neighbour: the optimal string alignment distance.
static int edit_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, FORMULA_NAME_SIZE - 1), columns = (int)strnlen(b, FORMULA_NAME_SIZE - 1);
    int edits[FORMULA_NAME_SIZE][FORMULA_NAME_SIZE] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int k = 0; k <= columns; k++) {
            edits[i][k] = i + k;
            if (i == 0 || k == 0)
                continue;
            bool differs = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[k - 1]);
            edits[i][k] = min_int(min_int(edits[i - 1][k], edits[i][k - 1]) + 1, edits[i - 1][k - 1] + differs);
            if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1])
                edits[i][k] = min_int(edits[i][k], edits[i - 2][k - 2] + 1);
        }
    }
    return edits[rows][columns];
}

void spelling_consider(Spelling *spelling, const char *name) {
    int distance = edit_distance(spelling->typed, name);
    bool is_near = distance <= (int)strlen(spelling->typed) / 2;
    if (is_near && (!spelling->nearest || distance < spelling->distance)) {
        spelling->nearest = name;
        spelling->distance = distance;
    }
}
