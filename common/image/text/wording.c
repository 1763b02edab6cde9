#include "image/text/wording.h"

#include "base/log.h"
#include "base/text.h"

#include <string.h>

#define NAME_FIELD "{name}"
#define DATE_FIELD "{date}"

// A file's name is text, never markup.
static void append_name(GString *out, const WordingRules *rules) {
    const char *name = text_base_name(rules->file), *extension = text_extension(name);
    char *stem = g_utf8_make_valid(name, *extension ? extension - 1 - name : -1);
    char *shown = rules->markup ? g_markup_escape_text(stem, -1) : g_strdup(stem);
    g_string_append(out, shown);
    g_free(shown);
    g_free(stem);
}

static void append_date(GString *out, const Date *date) {
    char text[DATE_TEXT_SIZE] = "";
    struct tm fields = date ? date_fields(*date, 0) : (struct tm){0};
    if (date && date->is_known)
        strftime(text, sizeof text, "%Y-%m-%d", &fields);
    g_string_append(out, text);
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
        } else if (rules->file && g_str_has_prefix(at, DATE_FIELD)) {
            append_date(out, rules->date);
            at += strlen(DATE_FIELD) - 1;
        } else {
            g_string_append_c(out, *at == '\t' ? ' ' : *at);
        }
    }
    char *composed = g_utf8_normalize(out->str, -1, G_NORMALIZE_NFC);
    g_string_free(out, TRUE);
    return composed;
}

// Where no language is named, these letters tell Turkish and Azerbaijani. Romanian has the last one too.
static bool is_turkish(const char *text, const char *language) {
    if (language)
        return g_ascii_strncasecmp(language, "tr", 2) == 0 || g_ascii_strncasecmp(language, "az", 2) == 0;
    return g_regex_match_simple("[ıİğĞəş]", text, 0, 0) && !g_regex_match_simple("[ăţț]", text, 0, 0);
}

// Greek in capitals has no accents or breathings, and keeps its diaeresis. A vowel gains one where the accent on the
// letter before kept the two from being read as one.
static char *greek_capital(const char *text, const char *at) {
    static const gunichar DIAERESIS = 0x308;
    gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    gunichar letter = g_utf8_get_char(at);
    gunichar before = at > text ? g_utf8_get_char(g_utf8_prev_char(at)) : 0;
    gsize count = g_unichar_fully_decompose(letter, FALSE, parts, G_N_ELEMENTS(parts));
    bool has_diaeresis = before && ((letter == U'ι' && g_utf8_strchr("άέόύ", -1, before)) ||
                                    (letter == U'υ' && g_utf8_strchr("άέό", -1, before)));
    for (gsize i = 1; i < count; i++)
        has_diaeresis |= parts[i] == DIAERESIS;
    gunichar capital = g_unichar_toupper(parts[0]);
    gunichar marked;
    if (has_diaeresis && g_unichar_compose(capital, DIAERESIS, &marked))
        capital = marked;
    return g_ucs4_to_utf8(&capital, 1, NULL, NULL, NULL);
}

static char *capital_of(const char *text, const char *at, bool dots_i) {
    gunichar letter = g_utf8_get_char(at);
    if (dots_i && letter == 'i')
        return g_strdup("İ");
    if (g_unichar_get_script(letter) == G_UNICODE_SCRIPT_GREEK && g_unichar_isalpha(letter))
        return greek_capital(text, at);
    return g_utf8_strup(at, g_utf8_next_char(at) - at);
}

// A capital can be longer or shorter than its letter (ß is SS), which moves the markup after it.
static void capitalize(Wording *wording, const char *language) {
    bool dots_i = is_turkish(wording->text, language);
    GString *out = g_string_new(NULL);
    for (const char *at = wording->text, *next; *at; at = next) {
        next = g_utf8_next_char(at);
        char *capital = capital_of(wording->text, at, dots_i);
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
    if (rules->file && rules->date && !rules->date->is_known && strstr(source, DATE_FIELD))
        log_note("%s: warning: it does not say when it was taken, so {date} is left empty",
                 *rules->file ? rules->file : "standard input");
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
        capitalize(wording, rules->language);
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
