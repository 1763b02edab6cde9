#include "fx/lpcsay/hex.h"

#include "base/maths.h"
#include "fx/lpcsay/stream.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS " \t\r\n\f\v,;[]()\"'\\{}"
#define HEX_DIGITS "0123456789abcdefABCDEF"
enum { C_BYTES_A_LINE = 16, SHOWN_LENGTH = 24 };

typedef struct {
    const char *text;
    Buffer bytes, line_starts; // line_starts: for each byte, whether it is the first of its line
} Reader;

static bool fail_at(const Reader *reader, const char *at, Error *error) {
    int line = 1, column = 1;
    for (const char *c = reader->text; c < at; c++, column++)
        if (*c == '\n' || (*c == '\r' && c[1] != '\n'))
            line++, column = 0;
    return FAIL_IN(error, "line %d, column %d", line, column);
}

// Comments, preprocessor lines and no-break spaces become spaces, so that positions stay.
static bool blank_comments(const Reader *reader, char *text, Error *error) {
    for (char *at = text; *at; at++) {
        const char *end = at;
        if (at[0] == '/' && at[1] == '*') {
            if (!(end = strstr(at + 2, "*/")))
                return error_set(error, ERROR_FAILURE, "this comment is never closed"), fail_at(reader, at, error);
            end += 2;
        } else if (at[0] == '#' || (at[0] == '/' && at[1] == '/')) {
            end += strcspn(at, "\r\n");
        } else if (at[0] == '\xc2' && at[1] == '\xa0') {
            end += 2;
        }
        for (char *c = at; c < end; c++)
            if (*c != '\n' && *c != '\r')
                *c = ' ';
    }
    return true;
}

static bool add_byte(Reader *reader, long value, bool starts_line, Error *error) {
    return buffer_append(&reader->bytes, &(uint8_t){(uint8_t)value}, 1, error) &&
           buffer_append(&reader->line_starts, &starts_line, 1, error);
}

// A word is one byte, or an even run of hex digits. In a C initialiser, a number with no prefix means what it does in
// C.
static bool read_word(Reader *reader, const char *word, size_t length, bool is_c, bool starts_line, Error *error) {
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
    if (ok && count == 3 && count < length && digits[0] == '0')
        digits++, count--;
    if (!ok || (count > 2 && (count % 2 || is_c)))
        return FAIL(error, "'%.*s' is not a hex byte", min_int((int)length, SHOWN_LENGTH), word);
    for (size_t i = 0; ok && i < count; i += 2)
        ok = add_byte(reader, strtol((char[]){digits[i], count > 1 ? digits[i + 1] : 0, 0}, NULL, 16),
                      starts_line && !i, error);
    return ok;
}

static bool read_bytes(Reader *reader, const char *at, const char *end, bool is_c, Error *error) {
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

static bool read_lines(Reader *reader, Speech *speech, Error *error) {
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

static bool read_arrays(Reader *reader, Speech *speech, Error *error) {
    bool is_c = strchr(reader->text, '=');
    size_t used;
    for (const char *open = reader->text, *close; (open = strchr(open, '{')); open = close) {
        if (!(close = strpbrk(open + 1, "{}")))
            return error_set(error, ERROR_FAILURE, "this brace is never closed"), fail_at(reader, open, error);
        if (*close == '}' &&
            (!read_bytes(reader, open + 1, close, is_c, error) ||
             (reader->bytes.size && !stream_read(reader->bytes.data, reader->bytes.size, &used, speech, error))))
            return false;
    }
    return true;
}

bool hex_read(char *text, Speech *speech, Error *error) {
    Reader reader = {.text = text};
    int before = speech_count(speech);
    bool ok = blank_comments(&reader, text, error) &&
              (strchr(text, '{') ? read_arrays : read_lines)(&reader, speech, error) &&
              (speech_count(speech) > before || FAIL(error, "empty input: no bytes outside comments"));
    buffer_free(&reader.bytes);
    buffer_free(&reader.line_starts);
    return ok;
}

bool hex_write(const Speech *speech, Buffer *out, Error *error) {
    Buffer bytes = {0};
    bool ok = true;
    for (int at = 0; ok && at < speech_count(speech); bytes.size = 0) {
        ok = stream_write(speech, &at, &bytes, error);
        for (size_t i = 0; ok && i < bytes.size; i++)
            ok = buffer_printf(out, error, "%02X%c", bytes.data[i], i + 1 < bytes.size ? ' ' : '\n');
    }
    buffer_free(&bytes);
    return ok;
}

bool hex_write_c_preamble(const Chip *chip, Buffer *out, Error *error) {
    return buffer_printf(out, error,
                         "// Speech for the %s, made by lpcsay.\n#include <stdint.h>\n"
                         "#ifdef __AVR__\n#include <avr/pgmspace.h>\n#endif\n"
                         "#ifndef PROGMEM\n#define PROGMEM\n#endif\n",
                         chip->name);
}

bool hex_write_c(const Speech *speech, const char *name, Buffer *out, Error *error) {
    Buffer bytes = {0};
    bool ok = true;
    for (int at = 0, part = 1; ok && at < speech_count(speech); bytes.size = 0, part++) {
        ok = stream_write(speech, &at, &bytes, error) && buffer_printf(out, error, "\nconst uint8_t %s", name) &&
             (part == 1 || buffer_printf(out, error, "_part%d", part)) && buffer_printf(out, error, "[] PROGMEM = {");
        for (size_t i = 0; ok && i < bytes.size; i++)
            ok = buffer_printf(out, error, "%s0x%02X,", i % C_BYTES_A_LINE ? " " : "\n    ", bytes.data[i]);
        ok = ok && buffer_printf(out, error, "\n};\n");
    }
    buffer_free(&bytes);
    return ok;
}
