#include "fx/lolcaption/wording.h"

#include "base/text.h"

#include <string.h>

#define NAME_FIELD "{name}"

// A file's name is text, never markup.
static void append_name(GString *out, const WordingRules *rules) {
    const char *name = text_base_name(rules->file), *extension = text_extension(name);
    char *stem = g_utf8_make_valid(name, *extension ? extension - 1 - name : -1);
    char *shown = rules->markup ? g_markup_escape_text(stem, -1) : g_strdup(stem);
    g_string_append(out, shown);
    g_free(shown);
    g_free(stem);
}

// Accents are joined to their letters, as a font draws them best.
static char *expand(const char *source, const WordingRules *rules) {
    GString *out = g_string_new(NULL);
    for (const char *at = source; *at; at++) {
        if (rules->escapes && g_str_has_prefix(at, "\\\\n")) {
            g_string_append(out, "\\n");
            at += 2;
        } else if ((rules->escapes && g_str_has_prefix(at, "\\n")) || g_str_has_prefix(at, "\r\n")) {
            g_string_append_c(out, '\n');
            at++;
        } else if (rules->file && g_str_has_prefix(at, NAME_FIELD)) {
            append_name(out, rules);
            at += strlen(NAME_FIELD) - 1;
        } else {
            g_string_append_c(out, *at == '\t' ? ' ' : *at);
        }
    }
    char *composed = g_utf8_normalize(out->str, -1, G_NORMALIZE_NFC);
    g_string_free(out, TRUE);
    return composed;
}

// A capital can be longer or shorter than its letter (ß is SS), which moves the markup after it.
static void capitalize(Wording *wording) {
    GString *out = g_string_new(NULL);
    for (const char *at = wording->text, *next; *at; at = next) {
        next = g_utf8_next_char(at);
        char *capital = g_utf8_strup(at, next - at);
        int growth = (int)strlen(capital) - (int)(next - at);
        if (growth != 0)
            pango_attr_list_update(wording->attributes, (int)out->len + 1, MAX(-growth, 0), MAX(growth, 0));
        g_string_append(out, capital);
        g_free(capital);
    }
    g_free(wording->text);
    wording->text = g_string_free(out, FALSE);
}

static bool take_markup(Wording *wording, const char *markup, Error *error) {
    GError *fault = NULL;
    if (pango_parse_markup(markup, -1, 0, &wording->attributes, &wording->text, NULL, &fault))
        return true;
    error_set(error, ERROR_USAGE, "bad markup: %s", fault->message);
    g_error_free(fault);
    return false;
}

bool wording_prepare(Wording *wording, const char *source, const WordingRules *rules, Error *error) {
    const char *fault;
    if (!g_utf8_validate(source, -1, &fault))
        return FAIL_USAGE(error, "not valid UTF-8 at byte %td", fault - source + 1);
    if (g_utf8_strlen(source, -1) > WORDING_MAX_CHARACTERS)
        return FAIL_USAGE(error, "over the limit of %d characters", WORDING_MAX_CHARACTERS);
    char *expanded = expand(source, rules);
    bool ok = true;
    if (rules->markup)
        ok = take_markup(wording, expanded, error);
    else
        *wording = (Wording){g_strdup(g_strstrip(expanded)), pango_attr_list_new()};
    g_free(expanded);
    if (ok && g_utf8_strlen(wording->text, -1) > WORDING_MAX_CHARACTERS)
        return FAIL_USAGE(error, "over the limit of %d characters", WORDING_MAX_CHARACTERS);
    if (ok && rules->capitals)
        capitalize(wording);
    return ok;
}

void wording_free(Wording *wording) {
    g_free(wording->text);
    pango_attr_list_unref(wording->attributes);
    *wording = (Wording){0};
}

bool wording_check(const char *source, const WordingRules *rules, Error *error) {
    Wording wording = {0};
    bool ok = wording_prepare(&wording, source, rules, error);
    wording_free(&wording);
    return ok;
}
