#include "fuzz.h"

#include "fx/lpcsay/chip/speech.h"
#include "fx/lpcsay/chip/stream.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Speech speech = {.chip = &chip_models[size % CHIP_COUNT]};
    size_t used;
    if (stream_read(data, size, &used, &speech, &error)) {
        speech_unpack(&speech);
        speech_pack(&speech, &error);
    }
    free(speech.frames);
    return 0;
}
