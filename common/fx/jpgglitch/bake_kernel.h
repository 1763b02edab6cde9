// The inner loop of bake_tame.
#pragma once
#include "base/cpu.h"
#include "codec/jpeg_coefficients.h"

KERNEL_DECLARE(void, bake_tame_blocks, (JpegBlock * blocks, size_t count, const uint16_t steps[JPEG_BLOCK]));
