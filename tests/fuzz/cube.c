// Colour look-up tables.
#include "fuzz.h"

#include "image/color/lut.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Lut lut;
    Frame frame = {0};
    if (lut_parse(&lut, text, &(Error){0}) && frame_shape(&frame, 8, 1, 3, &(Error){0})) {
        for (int x = 0; x < frame.width; x++)
            frame_set(&frame, x, 0, (Color){x & 1 ? 255 : 0, x & 2 ? 255 : 0, x & 4 ? 255 : 0, 255});
        lut_apply(&lut, &frame);
    }
    frame_free(&frame);
    lut_free(&lut);
    free(text);
    return 0;
}
