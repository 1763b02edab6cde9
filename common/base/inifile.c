#include "base/inifile.h"

#include "base/text.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    IniHandler *handler;
    void *context;
    Error *error;
    IniEntry entry;
    char section[128];
    bool failed;
} Parser;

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

// inih hands over pieces of its own copy of the line, which are ours to cut.
static int take_entry(void *context, const char *section, const char *key, const char *value) {
    (void)section;
    Parser *parser = context;
    char *text = value ? text_trim((char *)value) : NULL;
    parser->entry.key = without_comment((char *)key);
    parser->entry.value = !text || unquote(text) ? text : without_comment(text);
    parser->failed = !parser->handler(parser->context, &parser->entry, parser->error);
    return 1;
}

// inih reports neither line numbers nor empty sections, so it is given one line at a time.
static bool parse_line(Parser *parser, char *line) {
    if (line[0] != '[')
        return ini_parse_string(line, take_entry, parser) == 0 ? !parser->failed
                                                               : FAIL(parser->error, "expected 'name = value'");
    char *close = strchr(line, ']');
    if (!close || *without_comment(close + 1))
        return FAIL(parser->error, "expected '[section]'");
    *close = 0;
    snprintf(parser->section, sizeof parser->section, "%s", text_trim(line + 1));
    parser->entry.key = parser->entry.value = NULL;
    return parser->handler(parser->context, &parser->entry, parser->error);
}

bool inifile_parse(char *text, IniHandler *handler, void *context, Error *error) {
    enum { LINE_ENDING_BYTES = 3 };
    Parser parser = {.handler = handler, .context = context, .error = error};
    parser.entry.section = parser.section;
    ini_allow_no_value = true;
    ini_allow_inline_comments = ini_use_stack = false;
    for (char *line; (line = text_next_line(&text));) {
        parser.entry.line++;
        ini_max_line = ini_initial_alloc = (int)strlen(line) + LINE_ENDING_BYTES;
        if (!parse_line(&parser, text_trim(line)))
            return FAIL_IN(error, "line %d", parser.entry.line);
    }
    return true;
}
