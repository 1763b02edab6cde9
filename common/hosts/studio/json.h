// Between the program's text and jansson's values.
#pragma once
#include "base/buffer.h"

#include <jansson.h>

// Bytes that are not UTF-8, as in a message that was cut short, become question marks. NULL gives null.
json_t *studio_json_text(const char *text);

// Of a NULL-terminated list, which may itself be NULL.
json_t *studio_json_names(const char *const *names);

// A member that is text; "" if there is none.
const char *studio_json_string(const json_t *object, const char *key);

// A member that is a number, held to a range; `least` if there is none.
double studio_json_number(const json_t *object, const char *key, double least, double most);

// Appends the value as text, and takes over the reference, which may be NULL.
bool studio_json_write(json_t *value, Buffer *out, Error *error);
