#include "base/table_field.h"

#include <string.h>

// A leading apostrophe is how spreadsheets mark text.
bool table_field_write(Buffer *out, const char *text, char separator, Error *error) {
    bool is_formula = *text && strchr("=+-@", *text);
    const char *quote = strpbrk(text, (char[]){separator, '"', '\r', '\n', 0}) ? "\"" : "";
    if (!buffer_printf(out, error, "%s%s", quote, is_formula ? "'" : ""))
        return false;
    for (; *text; text++)
        if (!buffer_printf(out, error, "%c%s", *text, *text == '"' ? "\"" : ""))
            return false;
    return buffer_printf(out, error, "%s", quote);
}
