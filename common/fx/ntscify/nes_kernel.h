// The inner loop of nes_transmit. Decoding is linear, so a line is the sum of what each of its pixels would give alone.
#pragma once
#include "base/cpu.h"
#include "image/resample.h"

// A pixel starts at one of three phases, and affects two pixels on each side. The decoder gives two samples a pixel.
enum { NES_COLORS = 64, NES_PHASES = 3, NES_REACH = 2, NES_SPAN = 2 * NES_REACH + 1 };

// For each pixel affected: red, green, blue and a spare, for each of its two samples.
typedef struct {
    _Alignas(32) float levels[NES_SPAN][8];
} NesResponse;

typedef struct {
    NesResponse responses[NES_COLORS][NES_PHASES]; // with `rgb`, the first three: for one level of red, green and blue
    bool rgb;
    float offset;
    int width;
} NesDecoder;

// `colors` holds a palette index for each pixel, or with `rgb` three levels, with NES_REACH more pixels on each side.
// The first pixel has phase `phase`. `samples` gets two packed pixels for each.
KERNEL_DECLARE(void, nes_decode_line, (const NesDecoder *decoder, const uint8_t *colors, int phase, uint32_t *samples));

// Where eight pixels of a row fall among the samples; the same for every row.
typedef struct {
    int32_t start, offsets[8], shares[8];
} NesStretch;
KERNEL_DECLARE(void, nes_plan_stretch, (NesStretch * plan, int width, int count));

// Stretches packed pixels to an RGB row, joining them with straight lines. Eight more must be readable after the last.
KERNEL_DECLARE(void, nes_stretch_line,
               (uint8_t * row, int width, const uint32_t *samples, int count, const NesStretch *plan));

// Each RGB pixel's colour at 5 bits a channel, red highest. Writes up to seven more.
KERNEL_DECLARE(void, nes_find_cells, (int32_t * cells, const uint8_t *row, int width));
