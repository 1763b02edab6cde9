#include "fuzz.h"

#include "fx/lpcsay/formats/hex.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    char *text = fuzz_text(data, size);
    Speech speech = {.chip = &chip_models[size % 2]};
    hex_read(text, &speech, &error);
    free(speech.frames);
    free(text);
    return 0;
}
