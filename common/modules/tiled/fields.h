// Typed fields of a Tiled document, whether it was JSON or XML, where every value is a string.
#pragma once
#include "base/error.h"
#include "base/rgba.h"

#include <jansson.h>

// No length, position or count in a map is further from 0 than this.
enum { FIELD_LIMIT = 1 << 24 };

// A wrong field sets `has_failed` and the error, if it is the first, and reads as a missing one. So a caller reads all
// of an object's fields and then checks once.
typedef struct {
    const json_t *object;
    Error *error;
    bool has_failed;
} Fields;

// Parses XML or JSON. The caller releases the result.
json_t *fields_parse(const char *text, Error *error);

// Whether a value is a number, or a string that holds one.
bool fields_to_number(const json_t *value, double *number);

bool fields_has(const Fields *fields, const char *key);
const char *fields_text(Fields *fields, const char *key); // "" if it is missing
double fields_number(Fields *fields, const char *key, double missing);
int fields_int(Fields *fields, const char *key, int missing, int least);
uint32_t fields_gid(Fields *fields, const char *key);
bool fields_flag(Fields *fields, const char *key, bool missing);
Color fields_color(Fields *fields, const char *key, Color missing);

// The index of the field's value in a NULL-terminated list; 0 if it is missing.
int fields_choice(Fields *fields, const char *key, const char *const *names);
