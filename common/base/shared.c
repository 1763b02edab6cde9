#include "base/shared.h"

static ProcessWide own = {.max_pixels = 300e6};

ProcessWide *_Atomic process_wide = &own;
