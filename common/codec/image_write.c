#include "codec/image_write.h"

bool image_output_begin(ImageOutput *output, const Format *format, Error *error) {
    output->format = format;
    output->writer = format_writer(format, error);
    return output->writer;
}

// For an effect that made only 8 bits.
static bool widen(Picture *picture, Error *error) {
    size_t count = frame_bytes(&picture->frame);
    if (!buffer_reserve(&picture->deep, count * sizeof(uint16_t), error))
        return false;
    uint16_t *samples = (uint16_t *)picture->deep.data;
    for (size_t i = 0; i < count; i++)
        samples[i] = (uint16_t)(picture->frame.pixels[i] * 257);
    picture->deep.size = count * sizeof(uint16_t);
    return true;
}

bool image_output_encode(const ImageOutput *output, Picture *picture, Error *error) {
    if (!format_check_size(output->format, frame_size(&picture->frame), error))
        return false;
    if (!output->format->has_alpha)
        frame_flatten(&picture->frame, picture->options.background);
    if (picture->options.is_16_bit && picture->deep.size == 0 && !widen(picture, error))
        return false;
    picture->bytes.size = 0;
    return !output->writer->encode || output->writer->encode(picture, error);
}

void image_output_backdate(ImageOutput *output, const WriteOptions *options) {
    output->sink.has_time = options->provenance.date.is_known;
    if (output->sink.has_time)
        output->sink.time = date_moment(options->provenance.date);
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
    if (output->frames == 0)
        image_output_backdate(output, &picture->options);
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
    buffer_free(&picture->deep);
    buffer_free(&picture->sound.packets);
    buffer_free(&picture->sound.samples.samples);
}
