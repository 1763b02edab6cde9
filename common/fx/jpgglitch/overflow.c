#include "fx/jpgglitch/overflow.h"

#include "base/pool.h"
#include "fx/jpgglitch/overflow_kernel.h"

static void clip_rows(void *context, int top, int bottom) {
    const JpegCoefficients *image = context;
    for (const JpegPlane *plane = image->planes; plane < image->planes + image->plane_count; plane++) {
        size_t row_blocks = jpg_block_count(image, plane) / (size_t)image->mcus.height;
        DISPATCH(overflow_clip_blocks)(plane->blocks + row_blocks * (size_t)top, row_blocks * (size_t)(bottom - top),
                                       plane->steps);
    }
}

void overflow_clip(JpegCoefficients *image) {
    pool_rows(image->mcus.height, image->mcus.width * JPEG_BLOCK, clip_rows, image);
}
