#include "image/color/palette_file.h"

#include "base/maths.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { ACT_COLORS = 256, ACT_BYTES = 3 * ACT_COLORS, RIFF_COLORS_AT = 24, ASE_BLOCKS_AT = 12 };

typedef enum { LIST_TEXT, GIMP_TEXT, JASC_TEXT, PAINT_NET_TEXT } PaletteText;

typedef struct {
    Palette *palette;
    PaletteText kind;
    bool has_alpha;   // a fourth number follows red, green and blue
    int header_lines; // still to pass over
} PaletteReader;

static bool check_count(const Palette *palette, Error *error) {
    return palette->count > 0 || FAIL(error, "holds no colours");
}

// "RED GREEN BLUE [ALPHA] [name]". A clear entry is no colour to draw with.
static bool parse_levels(const PaletteReader *reader, char *line, Error *error) {
    double levels[4] = {0, 0, 0, 255};
    for (int c = 0; c < (reader->has_alpha ? 4 : 3); c++) {
        const char *word = text_next_word(&line, " \t,;()");
        if (!word && c == 3)
            break;
        if (!word || !text_to_number(word, &levels[c]) || levels[c] < 0 || levels[c] > 255)
            return FAIL(error, "expected red, green and blue from 0 to 255");
    }
    Color color = {(uint8_t)levels[0], (uint8_t)levels[1], (uint8_t)levels[2], 255};
    return levels[3] == 0 || palette_add(reader->palette, color, text_trim(line), error);
}

static bool parse_gimp_line(PaletteReader *reader, char *line, Error *error) {
    if (strncasecmp(line, "Channels:", strlen("Channels:")) == 0)
        reader->has_alpha = strcasestr(line, "RGBA");
    if (line[0] == '#' || (isalpha((unsigned char)line[0]) && strchr(line, ':')))
        return true;
    return parse_levels(reader, line, error);
}

// Three whole numbers up to 255, which would otherwise be read as three #rgb colours.
static bool is_levels(const char *line) {
    for (int c = 0; c < 3; c++) {
        line += strspn(line, " \t,;(");
        size_t digits = strspn(line, "0123456789");
        if (digits < 1 || digits > 3 || !strchr(" \t,;)", line[digits]) || strtol(line, NULL, 10) > 255)
            return false;
        line += digits;
    }
    line += strspn(line, " \t,;)");
    return !isdigit((unsigned char)*line);
}

static bool parse_word(const PaletteReader *reader, char *word, bool *is_comment, Error *error) {
    word += strncasecmp(word, "0x", 2) == 0 ? 2 : 0;
    bool leads_with_alpha = reader->kind == PAINT_NET_TEXT && strlen(word) == 8;
    if (leads_with_alpha && strncmp(word, "00", 2) == 0)
        return true;
    Color color;
    if (!color_parse(word + (leads_with_alpha ? 2 : 0), &color)) {
        bool is_mistyped = word[0] && word[1] && word[1 + strspn(word + 1, "0123456789abcdefABCDEF")] == 0;
        *is_comment = word[0] == '#' && !is_mistyped;
        return *is_comment || FAIL(error, "'%.40s' is not a colour", word);
    }
    if (color.a != 255)
        return FAIL(error, "'%.40s' could be rrggbbaa or aarrggbb; give six digits", word);
    return palette_add(reader->palette, color, "", error);
}

// Colours parted by spaces, commas or semicolons. A '#' that starts no colour, or a leading ';', starts a comment.
static bool parse_list_line(PaletteReader *reader, char *line, Error *error) {
    if (line[0] == ';') {
        if (strcasestr(line, "paint.net"))
            reader->kind = PAINT_NET_TEXT;
        return true;
    }
    if (strncasecmp(line, "rgb(", strlen("rgb(")) == 0)
        line += strlen("rgb");
    if (is_levels(line))
        return parse_levels(reader, line, error);
    bool is_comment = false;
    for (char *word; !is_comment && (word = text_next_word(&line, " \t,;\"'[]"));)
        if (!parse_word(reader, text_trim(word), &is_comment, error))
            return false;
    return true;
}

static bool parse_line(PaletteReader *reader, char *line, Error *error) {
    if (strcasecmp(line, "GIMP Palette") == 0)
        reader->kind = GIMP_TEXT;
    else if (strcasecmp(line, "JASC-PAL") == 0)
        *reader = (PaletteReader){reader->palette, JASC_TEXT, .has_alpha = true, .header_lines = 2};
    else if (reader->header_lines > 0)
        reader->header_lines--;
    else if (reader->kind == GIMP_TEXT)
        return parse_gimp_line(reader, line, error);
    else
        return reader->kind == JASC_TEXT ? parse_levels(reader, line, error) : parse_list_line(reader, line, error);
    return true;
}

bool palette_parse(Palette *palette, char *text, Error *error) {
    PaletteReader reader = {palette};
    palette->count = 0;
    char *line;
    for (int number = 1; (line = text_next_line(&text)); number++) {
        line = text_trim(line);
        if (*line && !parse_line(&reader, line, error))
            return FAIL_IN(error, "line %d", number);
    }
    return check_count(palette, error);
}

static bool is_ase(const uint8_t *bytes, size_t size) {
    return size >= ASE_BLOCKS_AT && memcmp(bytes, "ASEF", 4) == 0;
}

static bool is_riff(const uint8_t *bytes, size_t size) {
    return size >= RIFF_COLORS_AT && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "PAL data", 8) == 0;
}

bool palette_is_binary(const uint8_t *bytes, size_t size, const char *extension) {
    bool is_table =
        (size == ACT_BYTES || size == ACT_BYTES + 4) && (text_same_name(extension, "act") || memchr(bytes, 0, size));
    return is_table || is_ase(bytes, size) || is_riff(bytes, size);
}

static uint32_t big_endian(const uint8_t *bytes, int size) {
    uint32_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

static uint8_t ase_level(const uint8_t *bytes) {
    uint32_t bits = big_endian(bytes, 4);
    float share;
    memcpy(&share, &bits, sizeof share);
    return to_byte(255 * share);
}

// A name in UTF-16, the colour model, and its numbers.
static bool unpack_ase_color(Palette *palette, const uint8_t *block, size_t size, Error *error) {
    size_t model = size >= 2 ? 2 + 2 * (size_t)big_endian(block, 2) : size;
    bool is_grey = model + 8 <= size && memcmp(block + model, "Gray", 4) == 0;
    if (!is_grey && (model + 16 > size || memcmp(block + model, "RGB ", 4) != 0))
        return FAIL(error, "colour %d is not RGB or grey; save the swatches as RGB", palette->count + 1);
    const uint8_t *levels = block + model + 4;
    size_t step = is_grey ? 0 : 4;
    return palette_add(palette, (Color){ase_level(levels), ase_level(levels + step), ase_level(levels + 2 * step), 255},
                       "", error);
}

static bool unpack_ase(Palette *palette, const uint8_t *bytes, size_t size, Error *error) {
    enum { BLOCK_HEAD = 6, COLOR_BLOCK = 1 };
    for (size_t at = ASE_BLOCKS_AT, length; at + BLOCK_HEAD <= size; at += BLOCK_HEAD + length) {
        length = big_endian(bytes + at + 2, 4);
        if (length > size - at - BLOCK_HEAD)
            return FAIL(error, "truncated input");
        if (big_endian(bytes + at, 2) == COLOR_BLOCK &&
            !unpack_ase_color(palette, bytes + at + BLOCK_HEAD, length, error))
            return false;
    }
    return true;
}

static bool unpack_table(Palette *palette, const uint8_t *table, size_t size, size_t count, size_t step, Error *error) {
    if (count * step > size)
        return FAIL(error, "truncated input");
    for (const uint8_t *rgb = table; rgb < table + count * step; rgb += step)
        if (!palette_add(palette, (Color){rgb[0], rgb[1], rgb[2], 255}, "", error))
            return false;
    return true;
}

bool palette_unpack(Palette *palette, const uint8_t *bytes, size_t size, Error *error) {
    palette->count = 0;
    bool ok;
    if (is_ase(bytes, size))
        ok = unpack_ase(palette, bytes, size, error);
    else if (is_riff(bytes, size))
        ok = unpack_table(palette, bytes + RIFF_COLORS_AT, size - RIFF_COLORS_AT, bytes[22] | (size_t)bytes[23] << 8, 4,
                          error);
    else
        ok = unpack_table(palette, bytes, ACT_BYTES, size > ACT_BYTES ? big_endian(bytes + ACT_BYTES, 2) : ACT_COLORS,
                          3, error);
    return ok && check_count(palette, error);
}

static bool has_color(const Palette *palette, Color color) {
    for (int i = palette->count - 1; i >= 0; i--)
        if (memcmp(&palette->colors[i], &color, sizeof color) == 0)
            return true;
    return false;
}

bool palette_from_swatch(Palette *palette, const Frame *swatch, Error *error) {
    palette->count = 0;
    for (int y = 0; y < swatch->height; y++) {
        if (y > 0 && memcmp(frame_row(swatch, y), frame_row(swatch, y - 1), frame_row_bytes(swatch)) == 0)
            continue;
        for (int x = 0; x < swatch->width; x++) {
            Color color = frame_get(swatch, x, y);
            bool is_clear = color.a < 128;
            color.a = 255;
            if (!is_clear && !has_color(palette, color) && !palette_add(palette, color, "", error))
                return FAIL_IN(error, "a picture used as a palette must be a swatch");
        }
    }
    return check_count(palette, error);
}
