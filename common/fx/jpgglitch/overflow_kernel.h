// The inner loop of overflow_clip.
#pragma once
#include "base/cpu.h"
#include "codec/jpeg/coefficients.h"

KERNEL_DECLARE(void, overflow_clip_blocks, (JpegBlock * blocks, size_t count, const uint16_t steps[JPEG_BLOCK]));
