// The size of a picture on paper.
#pragma once
#include "base/geometry.h"

enum { PAPER_USUAL_DPI = 300 };

typedef struct {
    double width, height; // inches
} PaperSize;

// Reads WxH with mm, cm or in, or a paper's name, with -portrait or -landscape if wanted.
bool paper_parse(const char *text, PaperSize *size);

// At least 1 each way. A side past any limit stays past it.
Size paper_pixels(PaperSize size, double dpi);
