// A pipeline's text, cut into words as a shell would. Nothing is expanded, and nothing is run.
#pragma once
#include "base/error.h"

// A zeroed one is empty.
typedef struct {
    char **words; // a NULL ends each command, the last included
    int count;
    char *text; // that the words are in
} ShellWords;

// Call shell_words_free whatever the result.
bool shell_words_split(ShellWords *split, const char *pipeline, Error *error);
void shell_words_free(ShellWords *split);
