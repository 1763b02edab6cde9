// A JPEG as its quantized DCT coefficients: reading and writing these loses nothing.
#pragma once
#include "base/buffer.h"
#include "image/frame.h"

enum { JPEG_BLOCK = 64, JPEG_MAX_PLANES = 3 };

// In rows of eight, not in zigzag order.
typedef int16_t JpegBlock[JPEG_BLOCK];

typedef struct {
    int across, down; // blocks in each MCU
    int table;        // which quantization table it uses
    uint16_t steps[JPEG_BLOCK];
    JpegBlock *blocks; // whole MCUs, row by row
} JpegPlane;

// Grey, or Y, Cb and Cr.
typedef struct {
    Size size, mcus;
    int plane_count;
    JpegPlane planes[JPEG_MAX_PLANES];
} JpegCoefficients;

static inline size_t jpg_block_count(const JpegCoefficients *image, const JpegPlane *plane) {
    return (size_t)image->mcus.width * (size_t)image->mcus.height * (size_t)(plane->across * plane->down);
}

// Block `index` of the MCU in this column and row.
static inline int16_t *jpg_block(const JpegCoefficients *image, const JpegPlane *plane, int column, int row,
                                 int index) {
    int y = row * plane->down + index / plane->across, x = column * plane->across + index % plane->across;
    return plane->blocks[(size_t)y * (size_t)image->mcus.width * (size_t)plane->across + (size_t)x];
}

// Fills a zeroed `image`; call jpg_coefficients_free whatever the result. With `lenient`, lost blocks are zero.
bool jpg_coefficients_read(JpegCoefficients *image, const uint8_t *bytes, size_t size, bool lenient, Error *error);

// Appends a sequential JPEG with the standard Huffman tables. Coefficients must lie within +-1023.
bool jpg_coefficients_write(const JpegCoefficients *image, Buffer *out, Error *error);

// Makes `image` like `model`, with blocks of its own that are undefined.
bool jpg_coefficients_like(JpegCoefficients *image, const JpegCoefficients *model, Error *error);
void jpg_coefficients_free(JpegCoefficients *image);
