// The size of a picture, in pixels or on paper.
#pragma once
#include "base/geometry.h"

typedef struct {
    double width, height;
    bool is_in_inches; // else pixels
} PaperSize;

// Reads WxH; the same with mm, cm or in; or a paper's name, with -portrait or -landscape if wanted.
bool paper_parse(const char *text, PaperSize *size);

// At least 1 each way. A side past any limit stays past it.
Size paper_pixels(PaperSize size, double dpi);
