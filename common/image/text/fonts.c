#include "image/text/fonts.h"

#include "base/shared.h"

#include <fontconfig/fontconfig.h>
#include <pango/pangofc-fontmap.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static PangoContext *context;

static void make_context(void) {
    // The choice of fallback fonts must not depend on the user's language. Pango offers no other way to say so.
    if (!process_wide->is_guest) {
        unsetenv("LANGUAGE");
        unsetenv("PANGO_LANGUAGE");
        setenv("FC_LANG", "en", true);
    }
    context = pango_font_map_create_context(pango_cairo_font_map_new());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_language(context, pango_language_from_string("en"));
}

PangoContext *fonts_lock(void) {
    pthread_mutex_lock(&lock);
    if (!context)
        make_context();
    return context;
}

void fonts_unlock(void) {
    pthread_mutex_unlock(&lock);
}

static PangoFontFamily *find_family(const char *name) {
    PangoFontFamily **families, *found = NULL;
    int count;
    pango_context_list_families(context, &families, &count);
    for (int i = 0; name && i < count; i++)
        if (g_ascii_strcasecmp(pango_font_family_get_name(families[i]), name) == 0)
            found = families[i];
    g_free(families);
    return found;
}

static PangoFontDescription *describe_family(PangoFontFamily *family) {
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, pango_font_family_get_name(family));
    PangoFontFace *bold = pango_font_family_get_face(family, "Bold");
    if (bold && !pango_font_face_is_synthesized(bold))
        pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    return font;
}

#define FILE_FAMILY "bendkit file "

// Fontconfig keeps every file that it is given, so each is added once.
static PangoFontDescription *find_added(const FcFontSet *added, const char *path) {
    for (int i = 0; added && i < added->nfont; i++) {
        FcChar8 *family, *file;
        if (FcPatternGetString(added->fonts[i], FC_FAMILY, 0, &family) != FcResultMatch ||
            FcPatternGetString(added->fonts[i], FC_FILE, 0, &file) != FcResultMatch)
            continue;
        if (g_str_has_prefix((const char *)family, FILE_FAMILY) && strcmp((const char *)file, path) == 0)
            return pango_fc_font_description_from_pattern(added->fonts[i], FALSE);
    }
    return NULL;
}

// The face gets a family name of its own, or an installed font with the same name and style would be chosen instead.
static PangoFontDescription *add_file(const char *path) {
    const FcFontSet *before = FcConfigGetFonts(NULL, FcSetApplication);
    PangoFontDescription *known = find_added(before, path);
    if (known)
        return known;
    int first = before ? before->nfont : 0;
    FcFontSet *added =
        FcConfigAppFontAddFile(NULL, (const FcChar8 *)path) ? FcConfigGetFonts(NULL, FcSetApplication) : NULL;
    if (!added || added->nfont <= first)
        return NULL;
    FcPattern *face = FcPatternDuplicate(added->fonts[first]);
    char family[32];
    snprintf(family, sizeof family, FILE_FAMILY "%d", first);
    FcPatternDel(face, FC_FAMILY);
    FcPatternAddString(face, FC_FAMILY, (const FcChar8 *)family);
    FcFontSetAdd(added, face);
    pango_fc_font_map_config_changed(PANGO_FC_FONT_MAP(pango_context_get_font_map(context)));
    return pango_fc_font_description_from_pattern(face, FALSE);
}

static PangoFontDescription *find(const char *name) {
    PangoFontFamily *family = find_family(name);
    if (family)
        return describe_family(family);
    PangoFontDescription *font = g_utf8_validate(name, -1, NULL) ? pango_font_description_from_string(name) : NULL;
    if (font && find_family(pango_font_description_get_family(font)))
        return font;
    pango_font_description_free(font);
    return add_file(name);
}

PangoFontDescription *fonts_find(const char *name, Error *error) {
    fonts_lock();
    PangoFontDescription *font = find(name);
    fonts_unlock();
    if (!font)
        error_set_cause(error, ERROR_FAILURE, CAUSE_NO_FONT, "'%s' is neither an installed font family nor a font file",
                        name);
    return font;
}

static int by_name(const void *a, const void *b) {
    return strcmp(pango_font_family_get_name(*(PangoFontFamily *const *)a),
                  pango_font_family_get_name(*(PangoFontFamily *const *)b));
}

bool fonts_list(Buffer *out, Error *error) {
    PangoFontFamily **families;
    int count;
    pango_context_list_families(fonts_lock(), &families, &count);
    qsort(families, (size_t)count, sizeof(PangoFontFamily *), by_name);
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = buffer_printf(out, error, "%s\n", pango_font_family_get_name(families[i]));
    g_free(families);
    fonts_unlock();
    return ok;
}
