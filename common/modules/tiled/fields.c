#include "modules/tiled/fields.h"

#include "base/text.h"
#include "image/color/color.h"
#include "modules/tiled/tmx.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

json_t *fields_parse(const char *text, Error *error) {
    const char *start = text + strspn(text, " \t\r\n");
    if (*start == '<')
        return tmx_to_json(start, error);
    json_error_t fault;
    json_t *document = json_loads(text, 0, &fault);
    if (!document)
        error_set(error, ERROR_FAILURE, "line %d: %s", fault.line, fault.text);
    return document;
}

bool fields_to_number(const json_t *value, double *number) {
    if (json_is_string(value))
        return text_to_number(json_string_value(value), number);
    *number = json_number_value(value);
    return json_is_number(value);
}

static const json_t *value_of(const Fields *fields, const char *key) {
    const json_t *value = json_object_get(fields->object, key);
    return json_is_null(value) ? NULL : value;
}

static void refuse(Fields *fields, const char *key, const char *expected) {
    if (fields->has_failed)
        return;
    char *shown = json_dumps(value_of(fields, key), JSON_ENCODE_ANY | JSON_COMPACT);
    error_set(fields->error, ERROR_FAILURE, "%s is %.60s, not %s", key, shown ? shown : "missing", expected);
    free(shown);
    fields->has_failed = true;
}

bool fields_has(const Fields *fields, const char *key) {
    return value_of(fields, key) != NULL;
}

const char *fields_text(Fields *fields, const char *key) {
    const json_t *value = value_of(fields, key);
    if (json_is_string(value))
        return json_string_value(value);
    if (value)
        refuse(fields, key, "text");
    return "";
}

double fields_number(Fields *fields, const char *key, double missing) {
    double number;
    if (!fields_has(fields, key))
        return missing;
    if (fields_to_number(value_of(fields, key), &number) && fabs(number) <= FIELD_LIMIT)
        return number;
    refuse(fields, key, "a number within 16777216 of 0");
    return missing;
}

int fields_int(Fields *fields, const char *key, int missing, int least) {
    double number = fields_number(fields, key, missing);
    if (number == floor(number) && number >= least)
        return (int)number;
    char expected[48];
    snprintf(expected, sizeof expected, "a whole number from %d up", least);
    refuse(fields, key, expected);
    return least;
}

uint32_t fields_gid(Fields *fields, const char *key) {
    double number;
    if (!fields_has(fields, key))
        return 0;
    if (fields_to_number(value_of(fields, key), &number) && number == floor(number) && number >= 0 &&
        number <= UINT32_MAX)
        return (uint32_t)number;
    refuse(fields, key, "a tile number");
    return 0;
}

bool fields_flag(Fields *fields, const char *key, bool missing) {
    const json_t *value = value_of(fields, key);
    if (json_is_boolean(value))
        return json_is_true(value);
    if (json_is_string(value) && text_lists("true false", json_string_value(value)))
        return text_same_name(json_string_value(value), "true");
    return fields_number(fields, key, missing) != 0;
}

// Tiled writes the alpha first.
Color fields_color(Fields *fields, const char *key, Color missing) {
    const char *text = fields_text(fields, key);
    Color color;
    if (!*text)
        return missing;
    if (!color_parse(text, &color)) {
        refuse(fields, key, "a colour");
        return missing;
    }
    bool has_alpha = strspn(text + (*text == '#'), "0123456789abcdefABCDEF") == 8;
    return has_alpha ? (Color){color.g, color.b, color.a, color.r} : color;
}

int fields_choice(Fields *fields, const char *key, const char *const *names) {
    const char *text = fields_text(fields, key);
    int index = *text ? text_find_name(names, text) : 0;
    if (index >= 0)
        return index;
    char expected[160] = "one of ";
    text_join(expected + strlen(expected), sizeof expected - strlen(expected), names, ", ");
    refuse(fields, key, expected);
    return 0;
}
