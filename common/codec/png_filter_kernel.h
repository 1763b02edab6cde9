// PNG's Paeth filter, the best single choice for both photos and flat art.
#pragma once
#include "base/cpu.h"
#include "image/frame.h"

// Writes row y's filtered bytes, and may write up to 15 more.
KERNEL_DECLARE(void, filter_paeth_row, (uint8_t * to, const Frame *frame, int y));
