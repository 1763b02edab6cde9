#include "param/paper.h"

#include "base/maths.h"
#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MM_PER_INCH 25.4

static const struct {
    const char *name;
    double width, height; // mm, upright
} papers[] = {{"a0", 841, 1189},       {"a1", 594, 841},         {"a2", 420, 594}, {"a3", 297, 420},
              {"a4", 210, 297},        {"a5", 148, 210},         {"a6", 105, 148}, {"letter", 215.9, 279.4},
              {"legal", 215.9, 355.6}, {"tabloid", 279.4, 431.8}};

static const struct {
    const char *name;
    double per_inch;
} units[] = {{"mm", MM_PER_INCH}, {"cm", MM_PER_INCH / 10}, {"in", 1}};

static bool parse_name(const char *text, PaperSize *size) {
    size_t length = strcspn(text, "-:, ");
    const char *orientation = text[length] ? text + length + 1 : "portrait";
    bool is_wide = strcasecmp(orientation, "landscape") == 0;
    if (!is_wide && strcasecmp(orientation, "portrait") != 0)
        return false;
    for (int i = 0; i < COUNT_OF(papers); i++)
        if (strlen(papers[i].name) == length && strncasecmp(text, papers[i].name, length) == 0) {
            double narrow = papers[i].width / MM_PER_INCH, wide = papers[i].height / MM_PER_INCH;
            *size = is_wide ? (PaperSize){wide, narrow} : (PaperSize){narrow, wide};
            return true;
        }
    return false;
}

// Digits and a point only: strtod alone would read 0x10 as one number.
static double take_length(const char **text) {
    char digits[32] = {0}, *end;
    *text += strspn(*text, " ");
    size_t length = strspn(*text, "0123456789.");
    if (length >= sizeof digits)
        return 0;
    memcpy(digits, *text, length);
    *text += length;
    *text += strspn(*text, " ");
    double value = strtod(digits, &end);
    return *end ? 0 : value;
}

bool paper_parse(const char *text, PaperSize *size) {
    if (isalpha((unsigned char)*text))
        return parse_name(text, size);
    double width = take_length(&text);
    if (tolower((unsigned char)*text) != 'x')
        return false;
    text++;
    double height = take_length(&text);
    if (width <= 0 || height <= 0)
        return false;
    for (int i = 0; i < COUNT_OF(units); i++)
        if (strcasecmp(text, units[i].name) == 0) {
            *size = (PaperSize){width / units[i].per_inch, height / units[i].per_inch};
            return true;
        }
    return false;
}

Size paper_pixels(PaperSize size, double dpi) {
    const double far_past_limits = 1e9;
    return (Size){(int)clamp(round(size.width * dpi), 1, far_past_limits),
                  (int)clamp(round(size.height * dpi), 1, far_past_limits)};
}
