#include "fuzz.h"

#include "fx/lpcsay/text/script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    char *text = fuzz_text(data, size);
    Buffer script = {0};
    char name[SCRIPT_NAME_SIZE];
    script_from_text(text, 1, false, &script, &error);
    script_from_phonemes(text, 1, &script, &error);
    script_name(text, true, name);
    buffer_free(&script);
    free(text);
    return 0;
}
