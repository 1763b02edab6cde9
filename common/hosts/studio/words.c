#include "hosts/studio/words.h"

#include "base/array.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%"

bool studio_words_add(StudioWords *words, Error *error, const char *format, ...) {
    if (!array_grow((void *)&words->items, words->count, sizeof(char *), error) ||
        !array_grow((void *)&words->items, words->count + 1, sizeof(char *), error))
        return false;
    char *word;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&word, format, arguments);
    va_end(arguments);
    if (length < 0)
        return FAIL(error, "out of memory");
    words->items[words->count++] = word;
    return true;
}

void studio_words_free(StudioWords *words) {
    for (int i = 0; i < words->count; i++)
        free(words->items[i]);
    free((void *)words->items);
    *words = (StudioWords){0};
}

static const char *separator(const Buffer *line) {
    return line->size > 0 ? " " : "";
}

bool studio_quote_for_shell(Buffer *line, const char *word, Error *error) {
    if (*word && !word[strspn(word, PLAIN_CHARACTERS)])
        return buffer_printf(line, error, "%s%s", separator(line), word);
    bool ok = buffer_printf(line, error, "%s'", separator(line));
    for (; ok && *word; word++)
        ok = *word == '\'' ? buffer_printf(line, error, "'\\''") : buffer_append(line, word, 1, error);
    return ok && buffer_printf(line, error, "'");
}

// Double quotes, since the shell's single ones will be round them. Nothing is expanded in them, so a $ needs no more.
bool studio_quote_for_chain(Buffer *line, const char *word, Error *error) {
    if (*word && !word[strspn(word, PLAIN_CHARACTERS "=~#")])
        return buffer_printf(line, error, "%s%s", separator(line), word);
    bool ok = buffer_printf(line, error, "%s\"", separator(line));
    for (; ok && *word; word++) {
        bool needs_escape = *word == '"' || (*word == '\\' && strchr("\"\\$`\n", word[1]));
        ok = buffer_printf(line, error, "%s%c", needs_escape ? "\\" : "", *word);
    }
    return ok && buffer_printf(line, error, "\"");
}
