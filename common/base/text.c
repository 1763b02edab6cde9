#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"

static size_t space_length(const char *text) {
    return isspace((unsigned char)*text) ? 1 : strncmp(text, NO_BREAK_SPACE, 2) == 0 ? 2 : 0;
}

char *text_trim(char *text) {
    for (size_t length; (length = space_length(text));)
        text += length;
    char *end = text;
    for (char *at = text; *at;) {
        size_t length = space_length(at);
        at += length ? length : 1;
        end = length ? end : at;
    }
    *end = 0;
    return text;
}

char *text_next_line(char **cursor) {
    char *line = *cursor;
    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\r\n");
    *cursor = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != 0);
    *end = 0;
    return line;
}

char *text_next_word(char **cursor, const char *separators) {
    char *word = *cursor + strspn(*cursor, separators);
    char *end = word + strcspn(word, separators);
    *cursor = end + (*end != 0);
    *end = 0;
    return *word ? word : NULL;
}

bool text_to_number(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && end[strspn(end, " \t")] == 0 && isfinite(*number);
}

static int fold(char c) {
    return c == '_' || c == ' ' ? '-' : tolower((unsigned char)c);
}

bool text_same_name(const char *a, const char *b) {
    while (*a && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

int text_find_name(const char *const *names, const char *name) {
    for (int i = 0; names[i]; i++)
        if (text_same_name(names[i], name))
            return i;
    return -1;
}

void text_join(char *out, size_t size, const char *const *names, const char *separator) {
    size_t length = 0;
    *out = 0;
    for (int i = 0; names[i] && length < size; i++)
        length += (size_t)snprintf(out + length, size - length, "%s%s", i ? separator : "", names[i]);
}

const char *text_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *text_extension(const char *path) {
    const char *name = text_base_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot + 1 : name + strlen(name);
}

size_t text_stem_length(const char *path) {
    const char *extension = text_extension(path);
    return *extension ? (size_t)(extension - 1 - path) : strlen(path);
}

char *text_path_beside(const char *path, const char *name) {
    int folder_length = name[0] == '/' ? 0 : (int)(text_base_name(path) - path);
    char *joined;
    return asprintf(&joined, "%.*s%s", folder_length, path, name) < 0 ? NULL : joined;
}

bool text_lists(const char *list, const char *word) {
    for (const char *at = list; at && *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (length == strlen(word) && strncasecmp(at, word, length) == 0)
            return true;
        at += length;
    }
    return false;
}

bool text_to_seconds(const char *text, double *seconds) {
    *seconds = 0;
    text += strspn(text, " ");
    int colons = 0;
    for (size_t digits; (digits = strspn(text, "0123456789")) > 0 && text[digits] == ':'; text += digits + 1) {
        double part = strtod(text, NULL);
        if (colons > 1 || (colons == 1 && part >= 60))
            return false;
        *seconds = (*seconds + part) * 60;
        colons++;
    }
    double last;
    if (!text_to_number(text, &last) || signbit(last) || (colons > 0 && last >= 60))
        return false;
    *seconds += last;
    return isfinite(*seconds);
}
