#include "fx/kinetext/tokens.h"

#include "base/array.h"

#include <string.h>

// In ordinary words.
#define CLAUSE_PAUSE 0.4
#define LINE_PAUSE 0.6
#define SENTENCE_PAUSE 1.2

enum {
    WRAPPED_LINE_COLUMNS = 55, // a longer line was probably broken by an editor, not by its writer
    UNSPACED_WORD_COLUMNS = 4,
    LONGEST_WORD_COLUMNS = 32,
};

static int columns_of(gunichar character) {
    return g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
}

int tokens_columns(const char *text) {
    int columns = 0;
    for (; *text; text = g_utf8_next_char(text))
        columns += columns_of(g_utf8_get_char(text));
    return columns;
}

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, 0, 0);
}

static bool is_among(gunichar character, const char *characters) {
    return g_utf8_strchr(characters, -1, character);
}

static double pause_after(const char *word) {
    const char *end = word + strlen(word);
    while (end > word && is_among(g_utf8_get_char(g_utf8_prev_char(end)), "\"'”’»)]」』） "))
        end = g_utf8_prev_char(end);
    gunichar last = end > word ? g_utf8_get_char(g_utf8_prev_char(end)) : ' ';
    if (last == '.' && matches("^\\W*((Mr|Mrs|Ms|Dr|Prof|St|vs)\\.|[A-HJ-Z]\\.|(\\pL\\.){2,})$", word))
        return 0;
    if (is_among(last, ".!?…。！？؟।"))
        return SENTENCE_PAUSE;
    return is_among(last, ",;:—–，、；：،؛") ? CLAUSE_PAUSE : 0;
}

static bool has_no_spaces(gunichar character) {
    switch (g_unichar_get_script(character)) {
    case G_UNICODE_SCRIPT_HAN:
    case G_UNICODE_SCRIPT_HIRAGANA:
    case G_UNICODE_SCRIPT_KATAKANA:
    case G_UNICODE_SCRIPT_THAI:
    case G_UNICODE_SCRIPT_LAO:
    case G_UNICODE_SCRIPT_KHMER:
    case G_UNICODE_SCRIPT_MYANMAR:
        return true;
    default:
        return false;
    }
}

// In Japanese, hiragana end the word before them, and katakana spell one word.
static bool begins_word(const char *at, const PangoLogAttr *attribute, int columns) {
    gunichar character = g_utf8_get_char(at), before = g_utf8_get_char(g_utf8_prev_char(at));
    GUnicodeScript script = g_unichar_get_script(character);
    if (columns >= LONGEST_WORD_COLUMNS)
        return attribute->is_cursor_position;
    if (!attribute->is_line_break)
        return false;
    if (is_among(before, "—。！？，、；：") || columns >= LONGEST_WORD_COLUMNS / 2)
        return true;
    if (script == G_UNICODE_SCRIPT_HIRAGANA || character == U'ー')
        return false;
    if (script == G_UNICODE_SCRIPT_KATAKANA && (g_unichar_get_script(before) == script || before == U'ー'))
        return false;
    return has_no_spaces(character) && columns >= UNSPACED_WORD_COLUMNS;
}

static bool push_word(Story *story, const char *from, const char *to, StoryWord model, Error *error) {
    StoryWord *word = ARRAY_PUSH(story->words, story->word_count, error);
    if (!word)
        return false;
    *word = model;
    word->text = g_strndup(from, (gsize)(to - from));
    word->pause = pause_after(word->text);
    return true;
}

// What stands between two spaces is several words in some scripts, and in a very long address.
static bool push_token(Story *story, const char *token, bool is_starred, Error *error) {
    int length = (int)g_utf8_strlen(token, -1), columns = 0;
    PangoLogAttr *attributes = g_new(PangoLogAttr, length + 1);
    pango_get_log_attrs(token, -1, -1, pango_language_from_string("en"), attributes, length + 1);
    const char *start = token, *at = token;
    bool ok = true;
    for (int i = 0; ok && i <= length; i++) {
        if (i == length || (at > start && begins_word(at, &attributes[i], columns))) {
            ok = push_word(story, start, at, (StoryWord){.is_stressed = is_starred, .is_joined = start > token}, error);
            start = at;
            columns = 0;
        }
        if (i < length) {
            columns += columns_of(g_utf8_get_char(at));
            at = g_utf8_next_char(at);
        }
    }
    g_free(attributes);
    return ok;
}

// Private marks take the place of the stars, once every control character is gone.
#define STAR_OPEN "\1"
#define STAR_CLOSE "\2"

static char *replace(char *text, const char *pattern, const char *replacement) {
    GRegex *regex = g_regex_new(pattern, 0, 0, NULL);
    char *replaced = g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
    g_regex_unref(regex);
    g_free(text);
    return replaced;
}

// Leaves single spaces and line feeds. Loose punctuation is tied to its word by a space that does not break.
static char *tidy(const char *source) {
    char *text = replace(g_strdup(source), "\\R|\\\\n", "\n");
    text = replace(text, "\\e\\[[0-9;]*m", ""); // a terminal's colours
    text = replace(text, "[\\x00-\\x09\\x0b-\\x20\\x7f-\\xa0\\x{202f}\\x{2000}-\\x{200b}\\x{3000}\\x{feff}]+", " ");
    text = replace(text, "(?<![A-Za-z0-9*])(\\*{1,3})(?=[^\\s*])([^*\\n]*[^\\s*])\\1(?![A-Za-z0-9*])",
                   STAR_OPEN "\\2" STAR_CLOSE);
    text = replace(text, "(?<=\\S) ([!?:;»…—–]+|-+|\\.{3})(?=[\\s,." STAR_CLOSE "]|$)", "\u00a0\\1");
    return replace(text, "« ", "«\u00a0");
}

static bool push_line(Story *story, const char *line, Error *error) {
    char **tokens = g_strsplit(line, " ", -1);
    bool ok = true, is_open = false;
    for (char **token = tokens; ok && *token; token++) {
        bool is_starred = is_open || strstr(*token, STAR_OPEN);
        char *to = *token;
        for (const char *from = *token; *from; from++) {
            if (*from == *STAR_OPEN || *from == *STAR_CLOSE)
                is_open = *from == *STAR_OPEN;
            else
                *to++ = *from;
        }
        *to = 0;
        if (matches("[^\\pZ\\p{Cf}]", *token))
            ok = push_token(story, *token, is_starred, error);
    }
    g_strfreev(tokens);
    return ok;
}

bool tokens_append(Story *story, const char *source, Error *error) {
    char *text = tidy(source);
    char **lines = g_strsplit(text, "\n", -1);
    int first = story->word_count;
    bool ok = true;
    for (char **line = lines; ok && *line; line++) {
        ok = push_line(story, *line, error);
        bool runs_on = line[1] && matches("\\S", line[1]) && tokens_columns(*line) > WRAPPED_LINE_COLUMNS;
        if (story->word_count > first && !runs_on) {
            StoryWord *last = &story->words[story->word_count - 1];
            last->pause = fmax(last->pause, LINE_PAUSE);
        }
    }
    g_strfreev(lines);
    g_free(text);
    return ok;
}
