#include "fuzz.h"

#include "fx/lpcsay/formats/table.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    char *text = fuzz_text(data, size);
    Speech speech = {.chip = chip_models};
    table_read(text, false, &speech, &error);
    free(speech.frames);
    free(text);
    return 0;
}
