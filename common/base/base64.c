#include "base/base64.h"

#include <string.h>

bool base64_decode(const char *text, Buffer *bytes, Error *error) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (!buffer_reserve(bytes, strlen(text) + 1, error))
        return false;
    uint32_t bits = 0;
    for (int bit_count = 0; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && !strchr("= \t\r\n", *text))
            return FAIL(error, "its data are not base64");
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - digits);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes->data[bytes->size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return true;
}
