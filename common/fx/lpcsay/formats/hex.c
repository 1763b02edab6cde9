#include "fx/lpcsay/formats/hex.h"

#include "base/log.h"
#include "base/maths.h"
#include "fx/lpcsay/chip/stream.h"
#include "fx/lpcsay/formats/sketch.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS " \t\r\n\f\v,;[]()\"'\\{}"
#define HEX_DIGITS "0123456789abcdefABCDEF"
#define TALKIE_TITLE "// Speech for the talkie, made by lpcsay"
#define BYTE_START " 0x"
enum { C_BYTES_A_LINE = 16, SHOWN_LENGTH = 24, UNO_FLASH_BYTES = 32256 };

typedef struct {
    const char *text;
    Buffer bytes, line_starts; // line_starts: for each byte, whether it is the first of its line
} HexReader;

static bool fail_at(const HexReader *reader, const char *at, Error *error) {
    int line = 1, column = 1;
    for (const char *c = reader->text; c < at; c++, column++)
        if (*c == '\n' || (*c == '\r' && c[1] != '\n')) {
            line++;
            column = 0;
        }
    return FAIL_IN(error, "line %d, column %d", line, column);
}

static bool fail_unclosed(const HexReader *reader, const char *at, const char *what, Error *error) {
    error_set(error, ERROR_FAILURE, "this %s is never closed", what);
    return fail_at(reader, at, error);
}

static bool add_byte(HexReader *reader, long value, bool starts_line, Error *error) {
    return buffer_append(&reader->bytes, &(uint8_t){(uint8_t)value}, 1, error) &&
           buffer_append(&reader->line_starts, &starts_line, 1, error);
}

// A word is one byte, or an even run of hex digits. In a C initialiser, a number with no prefix means what it does in
// C.
static bool read_word(HexReader *reader, const char *word, size_t length, bool is_c, bool starts_line, Error *error) {
    size_t prefix = strncasecmp(word, "0x", 2) == 0 ? 2 : strchr("$x>", *word) ? 1 : 0;
    size_t count = length - prefix - (!prefix && tolower((unsigned char)word[length - 1]) == 'h');
    const char *digits = word + prefix;
    bool ok = count > 0 && strspn(digits, HEX_DIGITS) == count;
    if (ok && is_c && count == length) {
        char *end;
        long value = strncasecmp(word, "0b", 2) == 0 ? strtol(word + 2, &end, 2) : strtol(word, &end, 0);
        if (end == word + length && value <= UINT8_MAX)
            return add_byte(reader, value, starts_line, error);
        return FAIL(error, "'%.*s' is not a byte in C; hex needs 0x there", min_int((int)length, SHOWN_LENGTH), word);
    }
    if (ok && count == 3 && count < length && digits[0] == '0') {
        digits++;
        count--;
    }
    if (!ok || (count > 2 && (count % 2 || is_c)))
        return FAIL(error, "'%.*s' is not a hex byte", min_int((int)length, SHOWN_LENGTH), word);
    for (size_t i = 0; ok && i < count; i += 2)
        ok = add_byte(reader, strtol((char[]){digits[i], count > 1 ? digits[i + 1] : 0, 0}, NULL, 16),
                      starts_line && !i, error);
    return ok;
}

static bool read_bytes(HexReader *reader, const char *at, const char *end, bool is_c, Error *error) {
    reader->bytes.size = reader->line_starts.size = 0;
    for (bool starts_line = true; at < end;) {
        size_t length = strcspn(at, SEPARATORS);
        if (length && !read_word(reader, at, length, is_c, starts_line, error))
            return fail_at(reader, at, error);
        starts_line = !length && (starts_line || *at == '\n' || *at == '\r');
        at += length ? length : 1;
    }
    return true;
}

static bool read_lines(HexReader *reader, Speech *speech, Error *error) {
    if (!read_bytes(reader, reader->text, reader->text + strlen(reader->text), false, error))
        return false;
    const uint8_t *bytes = reader->bytes.data;
    size_t size = reader->bytes.size, at = 0, used;
    // Dumps are often padded with 00 or FF, which is no further utterance.
    size_t padding = size;
    while (padding > 1 && (bytes[padding - 1] == 0 || bytes[padding - 1] == UINT8_MAX))
        padding--;
    while (at < padding) {
        if (!stream_read(bytes + at, size - at, &used, speech, error))
            return false;
        for (at += used; at < size && !reader->line_starts.data[at];)
            at++;
    }
    return true;
}

static bool read_arrays(HexReader *reader, Speech *speech, Error *error) {
    bool is_c = strchr(reader->text, '=');
    size_t used;
    for (const char *open = reader->text, *close; (open = strchr(open, '{')); open = close) {
        close = strpbrk(open + 1, "{}");
        if (!close)
            return fail_unclosed(reader, open, "brace", error);
        if (*close == '{')
            continue;
        if (!read_bytes(reader, open + 1, close, is_c, error))
            return false;
        if (reader->bytes.size > 0 && !stream_read(reader->bytes.data, reader->bytes.size, &used, speech, error))
            return false;
    }
    return true;
}

// Speech has a sound, and a stop frame of its own after which little is left.
static bool is_speech(const Speech *speech, int first, const uint8_t *bytes, size_t used, size_t size) {
    int bits = 0;
    bool sounds = false;
    for (int n = first; n < speech->count; n++) {
        bits += stream_frame_bits(speech->chip, &speech->frames[n]);
        sounds |= frame_order(&speech->frames[n]) > 0;
    }
    bool has_stop = (size_t)bits <= 8 * size;
    for (int bit = bits - ENERGY_BITS; has_stop && bit < bits; bit++)
        has_stop = bytes[bit / 8] >> bit % 8 & 1;
    return sounds && has_stop && used * 3 > size * 2;
}

// An array of pins or of pictures is passed over, unless the program says it.
static bool read_program_array(HexReader *reader, const SketchArray *array, Speech *speech, Error *error) {
    int first = speech->count;
    size_t used = 0;
    bool is_read = read_bytes(reader, array->open + 1, array->close, true, error);
    if (!is_read && (reader->bytes.size >= C_BYTES_A_LINE || sketch_says(reader->text, array)))
        return false;
    if (is_read && reader->bytes.size > 0) {
        if (!stream_read(reader->bytes.data, reader->bytes.size, &used, speech, error))
            return false;
        if (is_speech(speech, first, reader->bytes.data, used, reader->bytes.size) || sketch_says(reader->text, array))
            return true;
    }
    speech->count = first;
    LOG_VERBOSE("%.*s is not speech, so it is passed over", (int)array->name_length, array->name);
    return true;
}

static bool read_program(HexReader *reader, Speech *speech, Error *error) {
    int before = speech->count;
    for (SketchArray array = {0}; sketch_next_array(reader->text, &array);) {
        if (!array.close)
            return fail_unclosed(reader, array.open, "brace", error);
        if (!read_program_array(reader, &array, speech, error))
            return false;
    }
    if (speech->count == before)
        return FAIL(error,
                    "this program has no array of speech outside comments; it may be in a file that it includes");
    return true;
}

bool hex_is_for_talkie(const char *text) {
    return strncmp(text, TALKIE_TITLE, strlen(TALKIE_TITLE)) == 0;
}

bool hex_read(char *text, Speech *speech, Error *error) {
    HexReader reader = {.text = text};
    const char *unclosed = sketch_blank_comments(text);
    if (unclosed)
        return fail_unclosed(&reader, unclosed, "comment", error);
    int before = speech->count;
    bool ok;
    if (sketch_is_program(text)) {
        sketch_blank_strings(text);
        ok = read_program(&reader, speech, error);
    } else if (strchr(text, '{')) {
        ok = read_arrays(&reader, speech, error);
    } else {
        ok = read_lines(&reader, speech, error);
    }
    if (ok && speech->count == before)
        ok = FAIL(error, "empty input: no bytes outside comments");
    buffer_free(&reader.bytes);
    buffer_free(&reader.line_starts);
    return ok;
}

bool hex_write(const Speech *speech, Buffer *out, Error *error) {
    Buffer bytes = {0};
    bool ok = true;
    for (int at = 0; ok && at < speech->count; bytes.size = 0) {
        ok = stream_write(speech, &at, &bytes, error);
        for (size_t i = 0; ok && i < bytes.size; i++)
            ok = buffer_printf(out, error, "%02X%c", bytes.data[i], i + 1 < bytes.size ? ' ' : '\n');
    }
    buffer_free(&bytes);
    return ok;
}

bool hex_finish_c(const Chip *chip, Buffer *arrays, Error *error) {
    size_t total = 0;
    for (size_t at = 0; at + strlen(BYTE_START) < arrays->size; at++)
        total += memcmp(arrays->data + at, BYTE_START, strlen(BYTE_START)) == 0;
    if (total > UNO_FLASH_BYTES)
        LOG_VERBOSE("warning: %zu bytes of speech exceed the %d bytes of flash that an Uno has for a sketch", total,
                    UNO_FLASH_BYTES);
    Buffer header = {0};
    bool ok = buffer_printf(&header, error,
                            "// Speech for the %s, made by lpcsay.\n// %zu bytes in all.\n#include <stdint.h>\n"
                            "#ifdef __AVR__\n#include <avr/pgmspace.h>\n#endif\n"
                            "#ifndef PROGMEM\n#define PROGMEM\n#endif\n",
                            chip->name, total) &&
              buffer_append(&header, arrays->data, arrays->size, error);
    buffer_free(arrays);
    *arrays = header;
    return ok;
}

bool hex_write_c(const Speech *speech, const char *name, Buffer *out, Error *error) {
    Buffer bytes = {0};
    bool ok = true;
    for (int at = 0, part = 1; ok && at < speech->count; bytes.size = 0, part++) {
        ok = stream_write(speech, &at, &bytes, error) && buffer_printf(out, error, "\nconst uint8_t %s", name) &&
             (part == 1 || buffer_printf(out, error, "_part%d", part)) && buffer_printf(out, error, "[] PROGMEM = {");
        for (size_t i = 0; ok && i < bytes.size; i++)
            ok = buffer_printf(out, error, "%s0x%02X,", i % C_BYTES_A_LINE ? " " : "\n    ", bytes.data[i]);
        ok = ok && buffer_printf(out, error, "\n};\n");
    }
    buffer_free(&bytes);
    return ok;
}
