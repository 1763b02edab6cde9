#include "fx/aquasound/patch/patch_text.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Whatever is read must come back the same once written.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    char *text = strndup((const char *)data, size);
    Patch patch = {0}, again = {0};
    Buffer written = {0};
    if (patch_read(text, &patch, &error) && patch_write(&patch, &written, &error) &&
        !(patch_read((char *)written.data, &again, &error) && patch_equal(&patch, &again)))
        abort();
    buffer_free(&written);
    patch_free(&patch);
    patch_free(&again);
    free(text);
    return 0;
}
