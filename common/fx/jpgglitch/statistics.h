// What a sample of a JPEG's blocks says about how much each kind of hit would do.
#pragma once
#include "fx/jpgglitch/entropy.h"

typedef struct {
    float coefficient_sizes[JPEG_MAX_PLANES][JPEG_BLOCK]; // root mean square, quantized
    double luma_deviation;                                // of the blocks' means, in levels
    float symbol_uses[HUFFMAN_TABLES][256];               // for each MCU
} ScanStatistics;

// Fills zeroed statistics. `starts` has the bit of `bits` at which each MCU starts.
void statistics_gather(ScanStatistics *statistics, const JpegCoefficients *image, const ScanCode *code,
                       const uint8_t *bits, const size_t *starts);
