// The things that one run says, each with a name of its own.
#pragma once
#include "fx/lpcsay/text/script.h"

enum { ARRAY_NAME_SIZE = 2 + SCRIPT_NAME_SIZE };

typedef struct {
    char name[SCRIPT_NAME_SIZE];
    bool is_named; // by its line
    int line;
    Buffer script; // empty for a file
} Phrase;

// Zeroed, it is empty.
typedef struct {
    Phrase *items;
    int count;
    const char **names; // set by phrases_finish
} Phrases;

typedef struct {
    bool is_phonemes, spell, each_line;
} PhraseOptions;

// Adds the text as one phrase, or one for each line that has something to say; that cuts up `text`. Such a line may
// start with its name in square brackets.
bool phrases_add_text(Phrases *phrases, char *text, PhraseOptions options, Error *error);

// A phrase that is named after a file.
Phrase phrases_of_file(const char *path);
bool phrases_add_file(Phrases *phrases, const char *path, Error *error);

// Numbers the names that would be the same, from the second on: yes, yes__2. A name that a line gave must be unique.
bool phrases_finish(Phrases *phrases, Error *error);

// The name that its line gave, or else one like those of Talkie's own arrays: spHELLO.
void phrases_array_name(const Phrase *phrase, char name[ARRAY_NAME_SIZE]);

void phrases_free(Phrases *phrases);
