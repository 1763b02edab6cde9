// The inner loop of draw_frame_over.
#pragma once
#include "base/cpu.h"

#include <stdint.h>

// Lays `count` RGBA pixels over a row. Pixels under transparent ones keep their bytes.
KERNEL_DECLARE(void, draw_row_over, (uint8_t * row, int channels, const uint8_t *rgba, int count));
