#include "hosts/studio/json.h"

#include "base/maths.h"

#include <string.h>

json_t *studio_json_text(const char *text) {
    json_t *value = text ? json_string(text) : json_null();
    char *plain = value || !text ? NULL : strdup(text);
    if (!plain)
        return value;
    for (char *at = plain; *at; at++)
        *at = (unsigned char)*at < 0x80 ? *at : '?';
    value = json_string(plain);
    free(plain);
    return value;
}

json_t *studio_json_names(const char *const *names) {
    json_t *list = json_array();
    for (; names && *names; names++)
        json_array_append_new(list, studio_json_text(*names));
    return list;
}

const char *studio_json_string(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double studio_json_number(const json_t *object, const char *key, double least, double most) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? clamp(json_number_value(value), least, most) : least;
}

bool studio_json_write(json_t *value, Buffer *out, Error *error) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(12));
    bool ok = text ? buffer_append(out, text, strlen(text), error) : FAIL(error, "out of memory");
    free(text);
    json_decref(value);
    return ok;
}
