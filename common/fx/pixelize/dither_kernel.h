// The inner loops of ordered dithering, and of painting the blocks.
#pragma once
#include "base/cpu.h"
#include "fx/pixelize/mixes.h"
#include "fx/pixelize/pattern.h"

typedef struct {
    const Frame *blocks;
    const MixTable *mixes;
    const DitherPattern *pattern;
    float strength;   // below 1, the pattern keeps to where one ink gives way to the next
    uint8_t *indices; // each block's ink; followed by MEMORY_SLACK bytes
} OrderedDither;

// Each block becomes a square of its ink, with the block's own alpha.
typedef struct {
    const Frame *blocks;
    const uint8_t *indices;
    const Color *colors;
    int side;
    Frame *out;
} BlockPainting;

// Both take rows of blocks.
KERNEL_DECLARE_AVX512(void, dither_ordered_rows, (void *dither, int top, int bottom));
KERNEL_DECLARE_AVX512(void, dither_paint_rows, (void *painting, int top, int bottom));
