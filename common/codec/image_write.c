#include "codec/image_write.h"

bool image_output_begin(ImageOutput *output, const Format *format, Error *error) {
    output->format = format;
    output->writer = format_writer(format, error);
    return output->writer;
}

bool image_output_encode(const ImageOutput *output, Picture *picture, Error *error) {
    if (!format_check_size(output->format, frame_size(&picture->frame), error))
        return false;
    if (!output->format->has_alpha)
        frame_flatten(&picture->frame, picture->options.background);
    picture->bytes.size = 0;
    return !output->writer->encode || output->writer->encode(picture, error);
}

bool image_output_add(ImageOutput *output, const Picture *picture, Error *error) {
    Size size = frame_size(&picture->frame);
    if (output->frames == 0) {
        output->size = size;
        output->options = picture->options;
    }
    if (output->format->capacity == HOLDS_ANIMATION && !size_equal(size, output->size))
        return FAIL(error, "the size changes from %dx%d to %dx%d, which %s cannot hold", output->size.width,
                    output->size.height, size.width, size.height, output->format->title);
    bool ok = output->writer->write(output, picture, error);
    output->frames++;
    return ok;
}

bool image_output_finish(ImageOutput *output, bool keep, Error *error) {
    if (output->state && !output->writer->finish(output, keep, error))
        keep = false;
    output->state = NULL;
    output->frames = 0;
    return sink_close(&output->sink, keep, error);
}

void picture_free(Picture *picture) {
    frame_free(&picture->frame);
    buffer_free(&picture->bytes);
    buffer_free(&picture->comment);
}
