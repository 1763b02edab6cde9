// Users' text as a field of a table that a spreadsheet will open.
#pragma once
#include "base/buffer.h"

// Appends the text so that it stays one field and is not taken for a formula. `separator` is a comma or a tab.
bool table_field_write(Buffer *out, const char *text, char separator, Error *error);
