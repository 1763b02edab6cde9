#include "codec/image_write.h"

bool image_shows_through(const Frame *frame) {
    uint8_t least = 255;
    for (int y = 0; frame->channels == 4 && least == 255 && y < frame->height; y++) {
        const uint8_t *row = frame_row(frame, y);
        for (int x = 0; x < frame->width; x++)
            least &= row[4 * x + 3];
    }
    return least < 255;
}

bool image_output_begin(ImageOutput *output, const Format *format, Error *error) {
    output->format = format;
    output->writer = format_writer(format, error);
    return output->writer;
}

// For an effect that made only 8 bits.
static bool widen(const Frame *frame, Buffer *widened, Error *error) {
    size_t count = frame_bytes(frame);
    if (!buffer_reserve(widened, count * sizeof(uint16_t), error))
        return false;
    uint16_t *samples = (uint16_t *)widened->data;
    for (size_t i = 0; i < count; i++)
        samples[i] = (uint16_t)(frame->pixels[i] * 257);
    return true;
}

bool image_output_encode(const ImageOutput *output, Frame *frame, Encoding *encoding, Error *error) {
    const FrameExtras *extras = frame_extras(frame);
    encoding->bytes.size = 0;
    if (extras->encoded.size > 0 || output->format == &format_text)
        return extras->encoded.size == 0 ||
               buffer_append(&encoding->bytes, extras->encoded.data, extras->encoded.size, error);
    if (!format_check_size(output->format, frame_size(frame), error))
        return false;
    if (!output->format->has_alpha && frame->channels == 4) {
        if (!frame_make_writable(frame, error))
            return false;
        frame_flatten(frame, encoding->options.background);
    }
    if (encoding->options.is_16_bit && extras->deep.size == 0 && !widen(frame, &encoding->widened, error))
        return false;
    return !output->writer->encode || output->writer->encode(frame, encoding, error);
}

void image_output_backdate(ImageOutput *output, const WriteOptions *options) {
    output->sink.has_time = options->provenance.date.is_known;
    if (output->sink.has_time)
        output->sink.time = date_moment(options->provenance.date);
}

bool image_output_add(ImageOutput *output, const Frame *frame, const Encoding *encoding, Error *error) {
    Size size = frame_size(frame);
    if (output->frames == 0) {
        output->size = size;
        output->options = encoding->options;
    }
    if (output->format->capacity == HOLDS_ANIMATION && !size_equal(size, output->size))
        return FAIL(error, "the size changes from %dx%d to %dx%d, which %s cannot hold", output->size.width,
                    output->size.height, size.width, size.height, output->format->title);
    if (output->frames == 0)
        image_output_backdate(output, &encoding->options);
    bool ok = output->writer->write(output, frame, encoding, error);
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

void encoding_free(Encoding *encoding) {
    buffer_free(&encoding->bytes);
    buffer_free(&encoding->widened);
    buffer_free(&encoding->sound.packets);
    sound_free(&encoding->sound.samples);
}
