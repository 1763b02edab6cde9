#include "codec/writer.h"

static bool encode_ppm(Frame *frame, Encoding *encoding, Error *error) {
    return buffer_printf(&encoding->bytes, error, "P6\n%d %d\n255\n", frame->width, frame->height);
}

static bool encode_pam(Frame *frame, Encoding *encoding, Error *error) {
    return buffer_printf(&encoding->bytes, error,
                         "P7\nWIDTH %d\nHEIGHT %d\nDEPTH %d\nMAXVAL 255\nTUPLTYPE %s\nENDHDR\n", frame->width,
                         frame->height, frame->channels, frame->channels == 4 ? "RGB_ALPHA" : "RGB");
}

// Encoding made only the header: the pixels go out from the frame, with no copy.
static bool write_image(ImageOutput *output, const Frame *frame, const Encoding *encoding, Error *error) {
    return writer_copy_bytes(output, frame, encoding, error) &&
           sink_write(&output->sink, frame->pixels, frame_bytes(frame), error);
}

const ImageWriter writer_ppm = {.encode = encode_ppm, .write = write_image};
const ImageWriter writer_pam = {.encode = encode_pam, .write = write_image};
