// The inner loops of text_image_make.
#pragma once
#include "base/cpu.h"
#include "fx/lolcaption/decoration.h"

#include <stddef.h>

enum { STAMP_RUN = 32 };

// Raises a square of `plane` to at least `stamp`, whose rows are `stamp_stride` bytes, a multiple of STAMP_RUN.
KERNEL_DECLARE(void, text_image_stamp,
               (uint8_t * plane, size_t stride, const uint8_t *stamp, int stamp_stride, int rows));

// Puts an outline and a shadow, each a coverage of 0..255, under one row of letters.
KERNEL_DECLARE(void, text_image_layer_row,
               (uint8_t * letters, const uint8_t *outline, const float *shadow, int width,
                const TextDecoration *decoration, float opacity));
