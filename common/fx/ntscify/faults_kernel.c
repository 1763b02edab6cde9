#include "fx/ntscify/faults_kernel.h"

#include "base/maths.h"

#include <string.h>

enum { RUN = 32 };

static void shift_whole(uint8_t *row, int width, int by) {
    int kept = width - (by < 0 ? -by : by);
    memmove(row + 3 * max_int(by, 0), row + 3 * max_int(-by, 0), 3 * (size_t)kept);
    for (int x = 1; x < by; x++)
        memcpy(row + 3 * x, row, 3);
    for (int x = kept; by < 0 && x < width - 1; x++)
        memcpy(row + 3 * x, row + 3 * (width - 1), 3);
}

static inline uint8_t blend(uint8_t here, uint8_t next, uint16_t share) {
    return (uint8_t)((uint16_t)(here * (256 - share) + next * share + 128) >> 8);
}

void KERNEL(faults_slip_row)(uint8_t *row, int width, double pixels) {
    pixels = clamp(pixels, 1 - width, width - 1);
    int whole = (int)ceil(pixels), end = 3 * (width - 1), i = 0;
    uint16_t share = (uint16_t)(256 * (whole - pixels));
    shift_whole(row, width, whole);
    for (; i + RUN <= end; i += RUN) {
        uint8_t mixed[RUN];
        for (int k = 0; k < RUN; k++)
            mixed[k] = blend(row[i + k], row[i + k + 3], share);
        memcpy(row + i, mixed, RUN);
    }
    for (; i < end; i++)
        row[i] = blend(row[i], row[i + 3], share);
}
