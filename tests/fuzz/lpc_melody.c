#include "fuzz.h"

#include "fx/lpcsay/song/melody.h"
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    char *text = fuzz_text(data, size);
    Melody melody = {0};
    melody_parse(text, &melody, &error);
    free(melody.notes);
    free(text);
    return 0;
}
