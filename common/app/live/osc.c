#include "app/live/osc.h"

#include <math.h>
#include <string.h>

enum { WORD_BYTES = 4, TIME_TAG_BYTES = 8, DEEPEST_BUNDLE = 8 };

// What is left of a packet: always whole words.
typedef struct {
    const uint8_t *at;
    size_t left;
} OscBytes;

// Returns NULL if there are too few.
static const uint8_t *take_padded(OscBytes *bytes, size_t size) {
    if (size > bytes->left)
        return NULL;
    const uint8_t *start = bytes->at;
    size = (size + WORD_BYTES - 1) / WORD_BYTES * WORD_BYTES;
    bytes->at += size;
    bytes->left -= size;
    return start;
}

static const char *take_string(OscBytes *bytes) {
    return (const char *)take_padded(bytes, strnlen((const char *)bytes->at, bytes->left) + 1);
}

static bool take_big_endian(OscBytes *bytes, size_t size, uint64_t *bits) {
    const uint8_t *start = take_padded(bytes, size);
    *bits = 0;
    for (size_t i = 0; start && i < size; i++)
        *bits = *bits << 8 | start[i];
    return start;
}

static double number_of(char type, uint64_t bits) {
    float single;
    double wide;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    memcpy(&wide, &bits, sizeof wide);
    if (type == 'f' || type == 'd')
        return type == 'f' ? single : wide;
    return type == 'i' ? (int32_t)bits : (double)(int64_t)bits;
}

// *number stays as it is unless the argument is one.
static bool take_argument(OscBytes *bytes, char type, double *number) {
    uint64_t bits;
    if (strchr("ifhd", type)) {
        bool ok = take_big_endian(bytes, strchr("if", type) ? WORD_BYTES : 2 * WORD_BYTES, &bits);
        *number = number_of(type, bits);
        return ok;
    }
    if (strchr("TF", type))
        *number = type == 'T';
    if (strchr("sS", type))
        return take_string(bytes);
    if (strchr("crmt", type))
        return take_padded(bytes, type == 't' ? TIME_TAG_BYTES : WORD_BYTES);
    if (type == 'b')
        return take_big_endian(bytes, WORD_BYTES, &bits) && take_padded(bytes, bits);
    return strchr("TFNI[]", type);
}

static void read_message(Controls *controls, const char *address, OscBytes bytes) {
    const char *types = take_string(&bytes);
    if (!types || *types != ',')
        return;
    double first = NAN;
    while (*++types) {
        double number = NAN;
        if (!take_argument(&bytes, *types, &number))
            return;
        first = isnan(first) ? number : first;
    }
    controls_set_address(controls, address, first);
}

static void read_element(Controls *controls, OscBytes bytes, int depth) {
    const char *address = bytes.left > 0 && bytes.left % WORD_BYTES == 0 ? take_string(&bytes) : NULL;
    if (address && *address == '/')
        read_message(controls, address, bytes);
    if (!address || strcmp(address, "#bundle") != 0 || depth == DEEPEST_BUNDLE || !take_padded(&bytes, TIME_TAG_BYTES))
        return;
    for (uint64_t size; take_big_endian(&bytes, WORD_BYTES, &size) && size <= bytes.left;)
        read_element(controls, (OscBytes){take_padded(&bytes, size), size}, depth + 1);
}

void osc_read_packet(Controls *controls, const uint8_t *bytes, size_t size) {
    read_element(controls, (OscBytes){bytes, size}, 0);
}
