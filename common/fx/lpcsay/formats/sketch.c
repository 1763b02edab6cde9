#include "fx/lpcsay/formats/sketch.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define SPACES " \t\r\n"

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static void blank(char *from, const char *to) {
    for (; from < to; from++)
        if (*from != '\n' && *from != '\r')
            *from = ' ';
}

// The length of the string or character constant at `at`; 0 if there is none, or it does not close on its line.
static size_t literal_length(const char *at) {
    if (*at != '"' && *at != '\'')
        return 0;
    size_t length = 1;
    while (at[length] && at[length] != *at && at[length] != '\n')
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return at[length] == *at && (*at == '"' || length <= sizeof "\\x00") ? length + 1 : 0;
}

// A directive runs on after a backslash, and ends where a comment starts.
static size_t directive_length(const char *at) {
    size_t length = 0;
    while (at[length] && !strchr("\r\n", at[length]) && (at[1] == ' ' || strncmp(at + length, "/*", 2) != 0)) {
        if (strncmp(at + length, "//", 2) == 0)
            return length + strcspn(at + length, "\r\n");
        if (at[length] == '\\' && at[length + 1] == '\r' && at[length + 2] == '\n')
            length += 2;
        else if (at[length] == '\\' && at[length + 1] == '\n')
            length++;
        length++;
    }
    return length;
}

// How many conditionals deep in an #if 0 the text is after this directive.
static int depth_after(const char *directive, int depth) {
    const char *word = directive + 1 + strspn(directive + 1, " \t");
    if (depth == 0)
        return strncmp(word, "if 0", 4) == 0 && !is_word_character(word[4]);
    if (strncmp(word, "if", 2) == 0)
        return depth + 1;
    return strncmp(word, "endif", 5) == 0 || (depth == 1 && strncmp(word, "el", 2) == 0) ? depth - 1 : depth;
}

const char *sketch_blank_comments(char *text) {
    int depth = 0;
    for (char *at = text; *at;) {
        size_t length = 0;
        if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            if (!end)
                return at;
            length = (size_t)(end + 2 - at);
        } else if (at[0] == '/' && at[1] == '/') {
            length = strcspn(at, "\r\n");
        } else if (at[0] == '#') {
            length = directive_length(at);
            depth = depth_after(at, depth);
        } else if (at[0] == '\xc2' && at[1] == '\xa0') {
            length = 2;
        } else if (depth > 0) {
            length = 1;
        }
        blank(at, at + length);
        if (length == 0)
            length = literal_length(at);
        at += length ? length : 1;
    }
    return NULL;
}

bool sketch_is_program(const char *text) {
    for (const char *at = text; (at = strchr(at, ')')); at++)
        if (at[1 + strspn(at + 1, SPACES)] == '{')
            return true;
    return strchr(text, '*') && strchr(text, '{');
}

void sketch_blank_strings(char *text) {
    for (char *at = text; *at; at++)
        blank(at, at + literal_length(at));
}

// Whether the declaration from `start` to `end` is of an array of bytes. Sets the array's name.
static bool declares_bytes(const char *start, const char *end, SketchArray *array) {
    const char *bracket = memchr(start, '[', (size_t)(end - start));
    if (!bracket || memchr(start, '*', (size_t)(bracket - start)))
        return false;
    bool has_byte_type = false;
    for (const char *at = start; at < bracket; at++) {
        size_t length = 0;
        while (is_word_character(at[length]))
            length++;
        if (length == 0)
            continue;
        char word[sizeof "prog_uint8_t" + 1];
        snprintf(word, sizeof word, "%.*s", (int)length, at);
        has_byte_type |= text_lists("uint8_t int8_t byte char u8 uchar prog_uchar prog_char prog_uint8_t", word);
        array->name = at;
        array->name_length = length;
        at += length - 1;
    }
    return has_byte_type;
}

static char last_character(const char *text, const char *at) {
    while (at > text && isspace((unsigned char)at[-1]))
        at--;
    return at > text ? at[-1] : 0;
}

bool sketch_next_array(const char *text, SketchArray *array) {
    const char *start = array->close ? array->close + 1 : text;
    bool is_in_array = array->close;
    for (const char *at = start; (at = strpbrk(at, "{};")); start = ++at) {
        if (*at == ';')
            is_in_array = false;
        if (*at != '{')
            continue;
        char before = last_character(text, at);
        // One declaration may hold several arrays, of which the first has the type.
        bool shares_type = is_in_array && start[strspn(start, SPACES)] == ',';
        if (before != '{' && before != ',')
            is_in_array = declares_bytes(start, at, array) || shares_type;
        const char *close = strpbrk(at + 1, "{}");
        if (is_in_array && (!close || *close == '}')) {
            array->open = at;
            array->close = close;
            return true;
        }
    }
    return false;
}

bool sketch_says(const char *text, const SketchArray *array) {
    for (const char *at = text; (at = strstr(at, "say"));) {
        at += strlen("say");
        at += *at == 'Q';
        at += strspn(at, SPACES "(");
        if (strncmp(at, array->name, array->name_length) == 0 && !is_word_character(at[array->name_length]))
            return true;
    }
    return false;
}
