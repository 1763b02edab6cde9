#include "fx/vectext/lettering.h"

#include "base/array.h"
#include "fx/vectext/glyph.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static gunichar plain_form(gunichar c) {
    return c == 0x2018 || c == 0x2019   ? '\''
           : c == 0x201c || c == 0x201d ? '"'
           : c >= 0x2010 && c <= 0x2015 ? '-'
           : g_unichar_isspace(c)       ? ' '
                                        : c;
}

static bool note_missing(Lettering *lettering, gunichar c, Error *error) {
    char bytes[8] = {0};
    g_unichar_to_utf8(c, bytes);
    return (lettering->missing.data && strstr((char *)lettering->missing.data, bytes)) ||
           buffer_printf(&lettering->missing, error, "%s", bytes);
}

static bool add_glyph(Lettering *lettering, const StrokeGlyph *glyph, float left, Error *error) {
    const float middle = 10.5f; // of a capital
    for (int i = 0; i < glyph->count; i++) {
        GlyphPoint from = glyph->strokes[i][0], to = glyph->strokes[i][1];
        PenStroke *stroke = ARRAY_PUSH(lettering->strokes, lettering->stroke_count, error);
        if (!stroke)
            return false;
        *stroke = (PenStroke){{left + from.x, left + to.x}, {middle - from.y, middle - to.y}, lettering->lines};
    }
    return true;
}

// Returns where the next line starts, or NULL on failure.
static const char *add_line(Lettering *lettering, const char *text, struct hershey_font *font, Error *error) {
    int first = lettering->stroke_count;
    float width = 0;
    for (; *text && *text != '\n' && *text != '\r' && !g_str_has_prefix(text, "\\n"); text = g_utf8_next_char(text)) {
        gunichar c = plain_form(g_utf8_get_char(text));
        StrokeGlyph glyph;
        bool known = glyph_build(&glyph, c, font);
        if ((!known && !note_missing(lettering, c, error)) || !add_glyph(lettering, &glyph, width, error))
            return NULL;
        width += glyph.width;
    }
    for (int i = first; i < lettering->stroke_count; i++) {
        PenStroke *stroke = &lettering->strokes[i];
        stroke->x[0] -= width / 2;
        stroke->x[1] -= width / 2;
    }
    lettering->width = fmaxf(lettering->width, width);
    lettering->lines++;
    return text + (*text == '\\' || g_str_has_prefix(text, "\r\n") ? 2 : *text != 0);
}

bool lettering_write(Lettering *lettering, const char *text, struct hershey_font *font, Error *error) {
    const char *fault;
    if (!g_utf8_validate(text, -1, &fault))
        return FAIL(error, "not valid UTF-8 at byte %td", fault - text + 1);
    if (g_utf8_strlen(text, -1) > LETTERING_MAX_CHARACTERS)
        return FAIL(error, "over the limit of %d characters", LETTERING_MAX_CHARACTERS);
    char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    for (text = composed; text && *text;)
        text = add_line(lettering, text, font, error);
    bool ok = text;
    g_free(composed);
    if (ok && lettering->lines == 0)
        return FAIL(error, "empty input");
    return ok;
}

void lettering_free(Lettering *lettering) {
    free(lettering->strokes);
    buffer_free(&lettering->missing);
}
