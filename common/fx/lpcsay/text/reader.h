// What the parts of reading.h share: a place in the text, and ways to add words.
#pragma once
#include "base/buffer.h"

enum { READER_WORD_SIZE = 48 };

// Once `ok` is false, `error` is set and nothing more is added.
typedef struct {
    const char *text, *at;
    Buffer *out;
    Error *error;
    bool ok;
} Reader;

void reader_copy(Reader *reader, const char *text, size_t length);

// Adds words, parted from what came before.
void reader_say(Reader *reader, const char *words);

// Adds each letter and digit by itself.
void reader_spell(Reader *reader, const char *text, size_t length);

// Numbers below 10^15: twenty one, twenty first, and nineteen oh five.
void reader_say_number(Reader *reader, long long number);
void reader_say_ordinal(Reader *reader, long long number);
void reader_say_year(Reader *reader, int year);

// Turns the last word, a number, into its plural: sixties.
void reader_make_plural(Reader *reader);

// Moves *at past `prefix`, if it is there.
bool reader_skip(const char **at, const char *prefix);

// The same for a hyphen or an en dash.
bool reader_skip_dash(const char **at);
size_t reader_count_digits(const char *at);
size_t reader_count_letters(const char *at);

// Each copies a run of letters, or "" if none is there: the one that starts at `at` after any spaces, and the one that
// ends at `at` but for spaces.
void reader_word_after(const char *at, char word[READER_WORD_SIZE]);
void reader_word_before(const Reader *reader, const char *at, char word[READER_WORD_SIZE]);

// Whether the word before `at` is in a list parted by spaces.
bool reader_follows(const Reader *reader, const char *at, const char *words);
