// The things that one run says, each with a name of its own.
#pragma once
#include "fx/lpcsay/script.h"

typedef struct {
    char name[SCRIPT_NAME_SIZE];
    Buffer script; // empty for a file
} Phrase;

// Zeroed, it is empty.
typedef struct {
    Buffer phrases;
    const char **names; // set by phrases_finish
} Phrases;

static inline int phrases_count(const Phrases *phrases) {
    return (int)(phrases->phrases.size / sizeof(Phrase));
}
static inline Phrase *phrases_at(const Phrases *phrases, int index) {
    return (Phrase *)phrases->phrases.data + index;
}

typedef struct {
    bool is_phonemes, spell, each_line;
} PhraseOptions;

// Adds the text as one phrase, or one for each line that has something to say; that cuts up `text`.
bool phrases_add_text(Phrases *phrases, char *text, PhraseOptions options, Error *error);

// Adds a phrase that is named after a file.
bool phrases_add_file(Phrases *phrases, const char *path, Error *error);

// Numbers the names that would be the same, from the second on: yes, yes__2.
bool phrases_finish(Phrases *phrases, Error *error);

void phrases_free(Phrases *phrases);
