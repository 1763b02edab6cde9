#include "fx/lpcsay/melody.h"
#include <stdint.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    char *text = strndup((const char *)data, size);
    static Melody melody;
    melody_parse(text, &melody, &error);
    free(text);
    return 0;
}
