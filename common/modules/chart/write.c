#include "modules/chart/write.h"

#include <png.h>

static bool write_png(const Frame *frame, Buffer *out, Error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)frame->width,
                       .height = (png_uint_32)frame->height,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    if (!buffer_reserve(out, size, error))
        return false;
    if (!png_image_write_to_memory(&image, out->data, &size, 0, frame->pixels, 0, NULL))
        return FAIL(error, "cannot encode PNG: %s", image.message);
    out->size = size;
    return true;
}

const ChartWriter chart_writer = {write_png};
