// PNG's row filters. We write Paeth's, the best single choice for both photos and flat art.
#pragma once
#include "base/cpu.h"
#include "image/frame.h"

// Writes row y's filtered bytes, and may write up to 15 more.
KERNEL_DECLARE_AVX512(void, filter_paeth_row, (uint8_t * to, const Frame *frame, int y));

// Fills row y from `filtered`, which begins with the filter's number. Both sources are read a byte past their end.
KERNEL_DECLARE_AVX512(void, unfilter_row, (const Frame *frame, int y, const uint8_t *filtered, const uint8_t *above));
