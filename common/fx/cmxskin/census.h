// Lists the colours that a picture has.
#pragma once
#include "base/buffer.h"
#include "image/frame.h"

// Appends a row for each colour, the commonest first, after a header if `index` is 0. Clear pixels do not count, and
// other alphas are ignored.
bool census_write(const Frame *frame, int index, char separator, Buffer *out, Error *error);
