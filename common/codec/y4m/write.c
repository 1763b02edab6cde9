#include "codec/writer.h"

#include <stdio.h>
#include <string.h>

static bool encode(Frame *frame, Encoding *encoding, Error *error) {
    size_t size = yuv_bytes(encoding->options.info.yuv, (Size){frame->width, frame->height});
    if (!buffer_printf(&encoding->bytes, error, "FRAME\n") || !buffer_reserve(&encoding->bytes, size, error))
        return false;
    yuv_from_frame(encoding->bytes.data + encoding->bytes.size, encoding->options.info.yuv, frame);
    encoding->bytes.size += size;
    return true;
}

static bool write_header(ImageOutput *output, Error *error) {
    static const char *const usual_tags[] = {
        [YUV_420] = "420jpeg", [YUV_422] = "422", [YUV_444] = "444", [YUV_MONO] = "mono"};
    const StreamInfo *info = &output->options.info;
    Ratio aspect = info->chroma_tag[0] ? info->aspect : (Ratio){1, 1};
    const char *usual = usual_tags[info->yuv.chroma];
    char header[160];
    int length = snprintf(header, sizeof header, "YUV4MPEG2 W%d H%d F%d:%d I%c A%d:%d C%s XCOLORRANGE=%s\n",
                          output->size.width, output->size.height, info->rate.numerator, info->rate.denominator,
                          info->interlace ? info->interlace : 'p', aspect.numerator, aspect.denominator,
                          strncmp(info->chroma_tag, usual, 3) == 0 ? info->chroma_tag : usual,
                          info->yuv.full_range ? "FULL" : "LIMITED");
    return sink_write(&output->sink, header, (size_t)length, error);
}

static bool write_frame(ImageOutput *output, const Frame *frame, const Encoding *encoding, Error *error) {
    return (output->frames > 0 || write_header(output, error)) && writer_copy_bytes(output, frame, encoding, error);
}

const ImageWriter writer_y4m = {.encode = encode, .write = write_frame};
