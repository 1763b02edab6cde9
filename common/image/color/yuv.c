#include "image/color/yuv.h"

#include "base/maths.h"
#include "base/pool.h"
#include "image/color/yuv_kernel.h"

static Size chroma_size(YuvLayout layout, Size size) {
    return (Size){layout.chroma <= YUV_422 ? divide_up(size.width, 2) : size.width,
                  layout.chroma == YUV_420 ? divide_up(size.height, 2) : size.height};
}

static size_t area(Size size) {
    return (size_t)size.width * (size_t)size.height;
}

size_t yuv_bytes(YuvLayout layout, Size size) {
    return area(size) + (layout.chroma == YUV_MONO ? 0 : 2 * area(chroma_size(layout, size)));
}

static void convert(uint8_t *bytes, YuvLayout layout, const Frame *frame, void (*kernel)(void *, int, int)) {
    Size size = {frame->width, frame->height}, chroma = chroma_size(layout, size);
    YuvPlanes planes = {
        .frame = *frame,
        .y = bytes,
        .chroma_width = chroma.width,
        .shift_x = layout.chroma <= YUV_422,
        .shift_y = layout.chroma == YUV_420,
        .red_share = layout.bt709 ? 0.2126f : (float)LUMA_RED,
        .blue_share = layout.bt709 ? 0.0722f : (float)LUMA_BLUE,
        .black = layout.full_range ? 0 : 16,
        .luma_gain = layout.full_range ? 1 : 219 / 255.0f,
        .chroma_gain = layout.full_range ? 1 : 224 / 255.0f,
    };
    if (layout.chroma != YUV_MONO) {
        planes.cb = bytes + area(size);
        planes.cr = planes.cb + area(chroma);
    }
    pool_rows(chroma.height, size.width, kernel, &planes);
}

void yuv_to_frame(const uint8_t *planes, YuvLayout layout, Frame *frame) {
    convert((uint8_t *)planes, layout, frame, DISPATCH(yuv_decode_rows));
}

void yuv_from_frame(uint8_t *planes, YuvLayout layout, const Frame *frame) {
    convert(planes, layout, frame, DISPATCH(yuv_encode_rows));
}
