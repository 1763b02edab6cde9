// Lists of words, and quoting them. No shell is ever run with them: the quotes are for the user's own, and for -e.
#pragma once
#include "base/buffer.h"

// A zeroed one is empty. It owns its words.
typedef struct {
    char **items; // a NULL follows them
    int count;
} StudioWords;

PRINTF_LIKE(3) bool studio_words_add(StudioWords *words, Error *error, const char *format, ...);
void studio_words_free(StudioWords *words);

// Each appends a word, after a space unless it is the first: as a POSIX shell reads it, or as cli/shell_words.h does.
bool studio_quote_for_shell(Buffer *line, const char *word, Error *error);
bool studio_quote_for_chain(Buffer *line, const char *word, Error *error);
