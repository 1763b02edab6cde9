#include "fx/cmxskin/census.h"

#include "base/array.h"

#include <stdlib.h>

enum { ALL_COLORS = 1 << 24 };

typedef struct {
    uint32_t rgb, pixels;
} ColorCount;

static int compare_counts(const void *a, const void *b) {
    const ColorCount *first = a, *second = b;
    if (first->pixels != second->pixels)
        return first->pixels > second->pixels ? -1 : 1;
    return (first->rgb > second->rgb) - (first->rgb < second->rgb);
}

// `places` has, for each colour, its place in `counts` plus 1.
static bool count_colors(const Frame *frame, int *places, ColorCount **counts, int *count, Error *error) {
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++) {
            Color color = frame_get(frame, x, y);
            uint32_t rgb = color_to_rgb(color);
            if (color.a == 0)
                continue;
            if (!*counts || places[rgb] == 0) {
                ColorCount *added = ARRAY_PUSH(*counts, *count, error);
                if (!added)
                    return false;
                added->rgb = rgb;
                places[rgb] = *count;
            }
            (*counts)[places[rgb] - 1].pixels++;
        }
    }
    return true;
}

bool census_write(const Frame *frame, int index, char separator, Buffer *out, Error *error) {
    // A sprite touches few of these pages, and calloc leaves the rest alone.
    int *places = calloc(ALL_COLORS, sizeof *places), count = 0;
    if (!places)
        return FAIL(error, "out of memory");
    ColorCount *counts = NULL;
    bool ok = count_colors(frame, places, &counts, &count, error);
    if (ok && counts)
        qsort(counts, (size_t)count, sizeof *counts, compare_counts);
    if (ok && index == 0)
        ok = buffer_printf(out, error, "frame%ccolor%cpixels\n", separator, separator);
    for (int i = 0; ok && counts && i < count; i++)
        ok = buffer_printf(out, error, "%d%c#%06x%c%u\n", index, separator, counts[i].rgb, separator, counts[i].pixels);
    free(counts);
    free(places);
    return ok;
}
