#include "fx/jpgglitch/statistics.h"

#include <math.h>

enum { SAMPLED_MCUS = 192, SAMPLED_BLOCKS = 1024 };

static void measure_plane(ScanStatistics *statistics, const JpegCoefficients *image, int c) {
    const JpegPlane *plane = &image->planes[c];
    size_t count = jpg_block_count(image, plane);
    float squares[JPEG_BLOCK] = {0};
    double taken = 0, dc_sum = 0;
    for (size_t i = 0; i < count; i += count / SAMPLED_BLOCKS | 1) {
        for (int k = 0; k < JPEG_BLOCK; k++)
            squares[k] += (float)plane->blocks[i][k] * (float)plane->blocks[i][k];
        dc_sum += plane->blocks[i][0];
        taken++;
    }
    for (int k = 0; k < JPEG_BLOCK; k++)
        statistics->coefficient_sizes[c][k] = (float)sqrt(squares[k] / taken);
    if (c == 0)
        statistics->luma_deviation = sqrt(fmax(squares[0] / taken - pow(dc_sum / taken, 2), 0)) * plane->steps[0] / 8;
}

void statistics_gather(ScanStatistics *statistics, const JpegCoefficients *image, const ScanCode *code,
                       const uint8_t *bits, const size_t *starts) {
    for (int c = 0; c < image->plane_count; c++)
        measure_plane(statistics, image, c);
    int count = image->mcus.width * image->mcus.height, step = count / SAMPLED_MCUS | 1;
    int taken = (count + step - 1) / step;
    for (int mcu = 0; mcu < count; mcu += step)
        entropy_count_symbols(code, bits, starts[mcu], 1 / (float)taken, statistics->symbol_uses);
}
