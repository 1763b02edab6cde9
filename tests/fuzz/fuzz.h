// What the libFuzzer entries share. scripts/fuzz builds and runs them.
#pragma once
#include "base/error.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// The input as a C string, for the caller to free.
static inline char *fuzz_text(const uint8_t *data, size_t size) {
    return strndup((const char *)data, size);
}
