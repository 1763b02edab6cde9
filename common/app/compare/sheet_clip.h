// Several clips side by side on a labelled sheet.
#pragma once
#include "engine/clip.h"

typedef struct {
    Clip *clip;
    const char *label;
    const char *context; // to put before an error of the clip
} SheetCell;

// The cells' clips have the times of `input`, and read it through a cache. The cells have its shape if
// `has_input_shape` is set, and else that of the first of them. No clip may be NULL, and the texts outlive the sheet.
Clip *sheet_clip(Clip *input, bool has_input_shape, const SheetCell *cells, int count, Error *error);
