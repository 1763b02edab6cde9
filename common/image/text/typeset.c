// Text is laid out at one reference size and scaled, so fitting only has to search for the width to wrap at.
#include "image/text/typeset.h"

#include "base/log.h"
#include "base/maths.h"
#include "base/memory.h"
#include "image/text/fonts.h"

#include <stdlib.h>
#include <string.h>

enum { EM = 48 * PANGO_SCALE, SHORT_WORD = 8, LONG_WORD = 24, WORDS_TO_SPARE = 4 };

// In ems. Lines are stacked by their ink, so capitals sit close and tall scripts do not collide.
#define LEAST_LEADING 0.9
#define LINE_GAP 0.2
// Wrapping is searched to this precision.
#define WIDTH_STEP 1.01

// Room for every line is reserved beforehand.
static void wrap_at(Typeset *typeset, double ems) {
    pango_layout_set_width(typeset->layout, ems * EM < INT_MAX / 2.0 ? (int)ceil(ems * EM) : -1);
    int count = 0;
    double baseline = 0, descent = 0;
    typeset->width = typeset->height = 1e-3;
    for (GSList *item = pango_layout_get_lines_readonly(typeset->layout); item; item = item->next, count++) {
        PangoRectangle ink;
        pango_layout_line_get_extents(item->data, &ink, NULL);
        double ascent = -(double)ink.y / EM;
        baseline += count == 0 ? ascent : fmax(LEAST_LEADING, descent + LINE_GAP + ascent);
        descent = (double)ink.height / EM - ascent;
        typeset->lines[count] = (TypesetLine){-(double)ink.x / EM, baseline, (double)ink.width / EM};
        typeset->width = fmax(typeset->width, (double)ink.width / EM);
        typeset->height = fmax(typeset->height, baseline + descent);
    }
    typeset->line_count = count;
}

void typeset_extent(const Typeset *typeset, double angle, double extent[2]) {
    double c = fabs(cos(angle)), s = fabs(sin(angle));
    extent[0] = typeset->width * c + typeset->height * s;
    extent[1] = typeset->width * s + typeset->height * c;
}

static double size_that_fits(const Typeset *typeset, const TextBox *box) {
    double extent[2];
    typeset_extent(typeset, box->angle, extent);
    return fmin(box->largest_size, fmin((box->width - 2 * box->border) / (extent[0] + 2 * box->border_per_size),
                                        (box->height - 2 * box->border) / (extent[1] + 2 * box->border_per_size)));
}

// The narrowest wrap that needs no more lines than there are now, which is the one that evens them out.
static double balance(Typeset *typeset, double wide) {
    int lines = typeset->line_count;
    for (double narrow = typeset->width / 3; wide > narrow * WIDTH_STEP;) {
        double middle = sqrt(narrow * wide);
        wrap_at(typeset, middle);
        if (typeset->line_count > lines)
            narrow = middle;
        else
            wide = middle;
    }
    wrap_at(typeset, wide);
    return wide;
}

// Goes to ever more lines while that pays: a further line has to make the letters clearly larger.
static double best_wrap(Typeset *typeset, const TextBox *box, double *best_size) {
    const double worthwhile = 1.06, hopeless = 0.8;
    enum { FEW_LINES = 8 };
    double width = INFINITY, best = width;
    wrap_at(typeset, width);
    *best_size = size_that_fits(typeset, box);
    for (width = typeset->width + 1; *best_size < box->largest_size && width > 0.5;) {
        int before = typeset->line_count;
        double area_guess = sqrt(typeset->width * typeset->height * box->width / box->height);
        width = fmin(width * 0.9, fmax(2 * area_guess, width / 8));
        wrap_at(typeset, width);
        if (typeset->line_count == before)
            continue;
        if (typeset->line_count <= FEW_LINES)
            width = balance(typeset, width);
        double size = size_that_fits(typeset, box);
        if (size > *best_size * (typeset->line_count <= FEW_LINES ? worthwhile : 1)) {
            *best_size = size;
            best = width;
        } else if (size < *best_size * hopeless) {
            break;
        }
    }
    return best;
}

// Counts the words, and ties a paragraph's short last word to the one before. Returns the longest word's length.
static int tie_last_words(Typeset *typeset, const char *text, PangoAttrList *attributes) {
    int longest = 0, length = 0, words = 0;
    const char *space = text;
    for (const char *at = text;; at = g_utf8_next_char(at)) {
        bool ends_word = !*at || *at == ' ' || *at == '\n';
        words += ends_word && length > 0;
        typeset->words += ends_word && length > 0;
        if ((!*at || *at == '\n') && words >= WORDS_TO_SPARE && length <= SHORT_WORD) {
            PangoAttribute *tie = pango_attr_allow_breaks_new(FALSE);
            tie->start_index = (guint)(space - text);
            tie->end_index = (guint)(at - text);
            pango_attr_list_insert(attributes, tie);
        }
        if (!*at)
            return longest;
        space = *at == ' ' ? at : space;
        words = *at == '\n' ? 0 : words;
        length = ends_word ? 0 : length + 1;
        longest = max_int(longest, length);
    }
}

static uint32_t find_missing(PangoLayout *layout) {
    for (GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
        for (GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next) {
            const PangoGlyphString *glyphs = ((PangoGlyphItem *)run->data)->glyphs;
            for (int i = 0; i < glyphs->num_glyphs; i++)
                if (glyphs->glyphs[i].glyph & PANGO_GLYPH_UNKNOWN_FLAG)
                    return glyphs->glyphs[i].glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
        }
    }
    return 0;
}

// Only a word too long to be a real one is broken, and only if that doubles the size.
static void choose_wrap(Typeset *typeset, const TextBox *box, int longest_word) {
    double size, broken_size = 0, width = best_wrap(typeset, box, &size);
    if (longest_word > LONG_WORD && size < box->largest_size) {
        pango_layout_set_wrap(typeset->layout, PANGO_WRAP_WORD_CHAR);
        double broken = best_wrap(typeset, box, &broken_size);
        if (broken_size > 2 * size)
            width = broken;
        else
            pango_layout_set_wrap(typeset->layout, PANGO_WRAP_WORD);
    }
    wrap_at(typeset, width);
    typeset->size = size_that_fits(typeset, box);
}

bool typeset_fit(Typeset *typeset, const Wording *wording, const PangoFontDescription *font, Align align,
                 const TextBox *box, Error *error) {
    typeset->characters = (int)g_utf8_strlen(wording->text, -1);
    typeset->lines = memory_array((size_t)typeset->characters + 1, sizeof *typeset->lines, error);
    if (!typeset->lines)
        return false;
    typeset->layout = pango_layout_new(fonts_lock());
    PangoFontDescription *sized = pango_font_description_copy(font);
    PangoAttrList *attributes = pango_attr_list_copy(wording->attributes);
    pango_font_description_set_absolute_size(sized, EM);
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    int longest_word = tie_last_words(typeset, wording->text, attributes);
    pango_layout_set_font_description(typeset->layout, sized);
    pango_layout_set_attributes(typeset->layout, attributes);
    pango_layout_set_text(typeset->layout, wording->text, -1);
    pango_font_description_free(sized);
    pango_attr_list_unref(attributes);

    choose_wrap(typeset, box, longest_word);
    for (TypesetLine *line = typeset->lines; line < typeset->lines + typeset->line_count; line++)
        line->x += (typeset->width - line->ink_width) * align / ALIGN_RIGHT;
    typeset->ascent = typeset->lines[0].baseline;
    typeset->missing = find_missing(typeset->layout);
    fonts_unlock();
    return true;
}

void typeset_free(Typeset *typeset) {
    if (typeset->layout) {
        fonts_lock();
        g_object_unref(typeset->layout);
        fonts_unlock();
    }
    free(typeset->lines);
    *typeset = (Typeset){0};
}

bool typeset_warn_of_missing(const Typeset *typeset) {
    char character[8] = {0};
    g_unichar_to_utf8(typeset->missing, character);
    if (typeset->missing)
        log_note("warning: no font has U+%04X (%s)", typeset->missing, character);
    return typeset->missing;
}

// The byte at which drawing stops.
static int end_of_shown(const Typeset *typeset, const Stroke *stroke) {
    const char *text = pango_layout_get_text(typeset->layout), *at = text;
    for (int i = 0; i < stroke->shown && *at; i++) {
        if (stroke->by_words) {
            at += strspn(at, " \n");
            at += strcspn(at, " \n");
        } else {
            at = g_utf8_next_char(at);
        }
    }
    return (int)(at - text);
}

// Hides the glyphs from byte `end` on while drawing, so that the rest keep their places and their joins.
static void show_line(cairo_t *cairo, PangoLayoutLine *line, int end) {
    GArray *saved = g_array_new(FALSE, FALSE, sizeof(PangoGlyph));
    for (int pass = 0; pass < 2; pass++) {
        guint next = 0;
        for (GSList *run = line->runs; run; run = run->next) {
            const PangoGlyphItem *item = run->data;
            for (int i = 0; i < item->glyphs->num_glyphs; i++) {
                PangoGlyph *glyph = &item->glyphs->glyphs[i].glyph;
                if (item->item->offset + item->glyphs->log_clusters[i] < end)
                    continue;
                if (pass == 0)
                    g_array_append_val(saved, *glyph);
                *glyph = pass == 0 ? PANGO_GLYPH_EMPTY : g_array_index(saved, PangoGlyph, next++);
            }
        }
        if (pass == 0 && line->start_index < end)
            pango_cairo_show_layout_line(cairo, line);
    }
    g_array_free(saved, TRUE);
}

// Cairo's pixels are native 0xAARRGGBB, premultiplied.
static void straighten(Frame *frame) {
    for (uint8_t *pixel = frame->pixels, *end = pixel + frame_bytes(frame); pixel < end; pixel += 4) {
        uint32_t argb;
        memcpy(&argb, pixel, sizeof argb);
        memcpy(pixel, &(Color){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb, (uint8_t)(argb >> 24)}, 4);
    }
    frame_unpremultiply(frame);
}

bool typeset_draw(const Typeset *typeset, const Stroke *stroke, Frame *frame, Error *error) {
    const double em = (double)EM / PANGO_SCALE;
    memset(frame->pixels, 0, frame_bytes(frame));
    fonts_lock();
    cairo_surface_t *surface = cairo_image_surface_create_for_data(frame->pixels, CAIRO_FORMAT_ARGB32, frame->width,
                                                                   frame->height, (int)frame_row_bytes(frame));
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, frame->width / 2.0, frame->height / 2.0);
    cairo_rotate(cairo, stroke->angle);
    cairo_scale(cairo, stroke->size / em, stroke->size / em);
    cairo_set_source_rgb(cairo, stroke->color.r / 255.0, stroke->color.g / 255.0, stroke->color.b / 255.0);
    const TypesetLine *place = typeset->lines;
    int end = end_of_shown(typeset, stroke);
    for (GSList *line = pango_layout_get_lines_readonly(typeset->layout); line; line = line->next, place++) {
        cairo_move_to(cairo, (place->x - typeset->width / 2) * em, (place->baseline - typeset->height / 2) * em);
        show_line(cairo, line->data, end);
    }
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    fonts_unlock();
    straighten(frame);
    return status == CAIRO_STATUS_SUCCESS || FAIL(error, "cannot draw the text: %s", cairo_status_to_string(status));
}
