#include "fx/attractor/orbit/system.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Whatever is read must be written in a form that reads back the same.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    System system, again;
    int spare;
    char *line = strndup((const char *)data, size), *code = system_code_in_line(line), written[SYSTEM_CODE_SIZE];
    if (code && system_parse(&system, code, &spare, &error)) {
        system_format(&system, written);
        if (!system_parse(&again, written, &spare, &error) || !system_is_same(&system, &again))
            abort();
    }
    free(line);
    return 0;
}
