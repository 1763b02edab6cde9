#include "modules/gif/palette_kernel.h"

#include "base/maths.h"
#include "base/simd.h"

int KERNEL(gif_nearest)(const GifPalette *palette, const int rgb[3], int except) {
    const int none = INT32_MAX & ~255;
    i32x8 best = i32x8_all(none);
    for (int i = 0; i < palette->count; i += LANES) {
        i32x8 r = i32x8_load(&palette->planes[0][i]) - rgb[0], g = i32x8_load(&palette->planes[1][i]) - rgb[1],
              b = i32x8_load(&palette->planes[2][i]) - rgb[2];
        i32x8 index = LANE_INDEX + i;
        i32x8 usable = (index < palette->count) & (index != except);
        best = i32x8_min(best, i32x8_select(usable, (r * r + g * g + b * b) << 8 | index, best));
    }
    int least = none;
    EACH_LANE (lane)
        least = min_int(least, best[lane]);
    return least;
}
