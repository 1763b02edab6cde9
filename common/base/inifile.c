#include "base/inifile.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

// Files joined with cat have one at the start of each.
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool starts_comment(const char *text) {
    return *text == ';' || (*text == '#' && !isxdigit((unsigned char)text[1]));
}

// Takes the quotes off a value that is wholly inside them.
static bool unquote(char *value) {
    char quote = value[0], *close = value + 1;
    if (quote != '"' && quote != '\'')
        return false;
    while (*close && (*close != quote || (quote == '"' && close[1] == '"')))
        close += *close == quote ? 2 : 1;
    if (!*close)
        return false;
    const char *rest = close + 1 + strspn(close + 1, " \t");
    if (*rest && *rest != ';' && *rest != '#')
        return false;
    for (const char *from = value + 1; from < close; from += *from == quote ? 2 : 1)
        *value++ = *from;
    *value = 0;
    return true;
}

// "#c0ffee" is a colour, but "#comment" is not.
static bool is_colour(const char *text) {
    return !isalpha((unsigned char)text[1 + strspn(text + 1, "0123456789abcdefABCDEF")]);
}

static char *without_comment(char *text) {
    for (char *at = text; *at; at++) {
        if ((at == text || isspace((unsigned char)at[-1])) && (starts_comment(at) || (*at == '#' && !is_colour(at)))) {
            *at = 0;
            break;
        }
    }
    return text_trim(text);
}

static bool parse_section(char *line, IniEntry *entry, Error *error) {
    char *close = strchr(line, ']');
    if (!close || *without_comment(close + 1))
        return FAIL(error, "expected '[section]'");
    *close = 0;
    entry->section = text_trim(line + 1);
    entry->key = NULL;
    entry->value = NULL;
    return true;
}

// A single quote may be an apostrophe, as in 'tis, unless the file breaks off there.
static bool has_open_quote(const char *value, bool is_broken_off) {
    if (*value == '\'')
        return is_broken_off && !strchr(value + 1, '\'');
    int quotes = 0;
    for (const char *at = value; *at; at++)
        quotes += *at == '"';
    return *value == '"' && (quotes == 1 || (is_broken_off && quotes % 2 == 1));
}

static bool parse_assignment(char *line, bool is_broken_off, IniEntry *entry, Error *error) {
    char *mark = strpbrk(line, "=:");
    char *value = NULL;
    if (mark) {
        *mark = 0;
        value = text_trim(mark + 1);
    }
    entry->key = without_comment(line);
    entry->value = value;
    if (!value || unquote(value))
        return true;
    if (has_open_quote(value, is_broken_off))
        return FAIL(error, "a quote (%c) is not closed", *value);
    entry->value = without_comment(value);
    return true;
}

bool inifile_parse(char *text, IniHandler *handler, void *context, Error *error) {
    IniEntry entry = {.section = ""};
    for (char *line; (line = text_next_line(&text));) {
        entry.line++;
        bool is_broken_off = line + strlen(line) == text;
        line = text_trim(line);
        if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
            line = text_trim(line + strlen(BYTE_ORDER_MARK));
        if (!*line || *line == '#' || *line == ';')
            continue;
        if (*line == '[' ? !parse_section(line, &entry, error) : !parse_assignment(line, is_broken_off, &entry, error))
            return FAIL_IN(error, "line %d", entry.line);
        if (!handler(context, &entry, error))
            return FAIL_IN(error, "line %d", entry.line);
    }
    return true;
}
