#include "codec/writer.h"

static bool encode_ppm(Picture *picture, Error *error) {
    return buffer_printf(&picture->bytes, error, "P6\n%d %d\n255\n", picture->frame.width, picture->frame.height);
}

static bool encode_pam(Picture *picture, Error *error) {
    const Frame *frame = &picture->frame;
    return buffer_printf(&picture->bytes, error, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH %d\nMAXVAL 255\nTUPLTYPE %s\nENDHDR\n",
                         frame->width, frame->height, frame->channels, frame->channels == 4 ? "RGB_ALPHA" : "RGB");
}

// Encoding made only the header: the pixels go out from the frame, with no copy.
static bool write_image(ImageOutput *output, const Picture *picture, Error *error) {
    return writer_copy_bytes(output, picture, error) &&
           sink_write(&output->sink, picture->frame.pixels, frame_bytes(&picture->frame), error);
}

const ImageWriter writer_ppm = {.encode = encode_ppm, .write = write_image};
const ImageWriter writer_pam = {.encode = encode_pam, .write = write_image};
