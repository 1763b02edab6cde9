// The matte of what moves.
#pragma once
#include "image/frame.h"

// Fills a level for each pixel of `frame`: white round what differs by `threshold` levels from one of the earlier
// frames. Those that are NULL or of another size are left out.
bool motion_matte_fill(uint8_t *levels, const Frame *frame, const Frame *const *earlier, int count, double threshold,
                       Error *error);
