#include "fx/aquasound/take_name.h"

#include "base/buffer.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = NAME_MAX - 8 }; // leaves room for an extension

static bool takes_field(const char **cursor, const char *field) {
    bool matches = strncmp(*cursor, field, strlen(field)) == 0;
    *cursor += matches ? strlen(field) : 0;
    return matches;
}

static bool fill_next(const char **cursor, NameFields fields, Buffer *name, Error *error) {
    if (takes_field(cursor, "{preset}"))
        return buffer_append(name, fields.source, text_stem_length(fields.source), error);
    if (takes_field(cursor, "{emote}"))
        return buffer_printf(name, error, "%s", fields.emotion);
    if (takes_field(cursor, "{seed}"))
        return buffer_printf(name, error, "%" PRIu64, fields.seed);
    const char *at = (*cursor)++;
    if (*at == '{' || *at == '}')
        return FAIL_USAGE(error, "unknown field '%.*s'; there are {preset}, {emote} and {seed}",
                          (int)strcspn(at, "}") + 1, at);
    return buffer_append(name, *at == '/' ? "_" : at, 1, error);
}

bool take_name_fill(const char *pattern, NameFields fields, char name[NAME_MAX + 1], Error *error) {
    Buffer filled = {0};
    bool ok = true;
    while (ok && *pattern)
        ok = fill_next(&pattern, fields, &filled, error);
    if (ok && (filled.size == 0 || filled.size > LONGEST_NAME))
        ok = FAIL_USAGE(error, "a name has 1 to %d bytes, not %zu", LONGEST_NAME, filled.size);
    snprintf(name, NAME_MAX + 1, "%s", ok ? (char *)filled.data : "");
    buffer_free(&filled);
    return ok;
}
