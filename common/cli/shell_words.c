#include "cli/shell_words.h"

#include "base/array.h"
#include "base/memory.h"

#include <string.h>

#define BLANKS " \t\r\n"

static bool add_word(ShellWords *split, char *word, Error *error) {
    char **slot = ARRAY_PUSH(split->words, split->count, error);
    if (!slot)
        return false;
    *slot = word;
    return true;
}

// Copies one word without its quotes, and moves both cursors past it.
static bool copy_word(const char **from, char **to, Error *error) {
    const char *at = *from;
    char quote = 0;
    for (; *at && (quote || !strchr(BLANKS "|", *at)); at++) {
        if (*at == '\\' && at[1] && quote != '\'' && (!quote || strchr("\"\\$`\n", at[1]))) {
            at++;
            if (*at != '\n')
                *(*to)++ = *at;
        } else if (quote && *at == quote) {
            quote = 0;
        } else if (!quote && (*at == '\'' || *at == '"')) {
            quote = *at;
        } else {
            *(*to)++ = *at;
        }
    }
    *(*to)++ = 0;
    *from = at;
    return !quote || FAIL_USAGE(error, "a quote (%c) is not closed", quote);
}

bool shell_words_split(ShellWords *split, const char *pipeline, Error *error) {
    split->text = memory_array(strlen(pipeline) + 1, 1, error);
    char *to = split->text;
    while (to && *pipeline) {
        char *word = to;
        if (strncmp(pipeline, "\\\n", 2) == 0) {
            pipeline += 2;
        } else if (strchr(BLANKS "|", *pipeline)) {
            if (*pipeline++ == '|' && !add_word(split, NULL, error))
                return false;
        } else if (!copy_word(&pipeline, &to, error) || !add_word(split, word, error)) {
            return false;
        }
    }
    return to && add_word(split, NULL, error);
}

void shell_words_free(ShellWords *split) {
    free(split->words);
    free(split->text);
}
