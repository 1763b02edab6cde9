#include "codec/image_write.h"

#include <math.h>

const ImageWriter *image_writer(ImageFormat format) {
    static const ImageWriter *const writers[] = {
        [FORMAT_PNG] = &png_writer,
        [FORMAT_JPEG] = &jpeg_writer,
        [FORMAT_PPM] = &ppm_writer,
        [FORMAT_PAM] = &pam_writer,
        [FORMAT_WEBP] = &webp_writer,
#if BENDKIT_GIF
        [FORMAT_GIF] = &gif_writer,
#endif
        [FORMAT_Y4M] = &y4m_writer,
    };
    return writers[format];
}

bool picture_encode(Picture *picture, const ImageWriter *writer, Error *error) {
    if (!writer->has_alpha)
        frame_flatten(&picture->frame, picture->options.background);
    picture->bytes.size = 0;
    return !writer->encode || writer->encode(picture, error);
}

void picture_free(Picture *picture) {
    frame_free(&picture->frame);
    buffer_free(&picture->bytes);
    buffer_free(&picture->comment);
}

bool image_output_add(ImageOutput *output, const ImageWriter *writer, const Picture *picture, Error *error) {
    Size size = {picture->frame.width, picture->frame.height};
    if (output->frames == 0)
        output->size = size, output->options = picture->options;
    if (writer->is_container && (size.width != output->size.width || size.height != output->size.height))
        return FAIL(error, "the size changes from %dx%d to %dx%d, which GIF, WebP and Y4M cannot hold",
                    output->size.width, output->size.height, size.width, size.height);
    bool ok = writer->write(output, picture, error);
    output->frames++;
    return ok;
}

bool image_output_finish(ImageOutput *output, const ImageWriter *writer, bool keep, Error *error) {
    if (output->state)
        keep = writer->finish(output, keep, error) && keep;
    output->state = NULL;
    return sink_close(&output->sink, keep, error);
}

bool image_write_bytes(ImageOutput *output, const Picture *picture, Error *error) {
    return sink_write(&output->sink, picture->bytes.data, picture->bytes.size, error);
}

long picture_delay(const Picture *picture, int per_second) {
    return lround(picture->end * per_second) - lround(picture->start * per_second);
}
