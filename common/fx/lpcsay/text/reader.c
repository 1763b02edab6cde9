#include "fx/lpcsay/text/reader.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char *const small_numbers[] = {
    "zero", "one",    "two",    "three",    "four",     "five",    "six",     "seven",     "eight",    "nine",
    "ten",  "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};

void reader_copy(Reader *reader, const char *text, size_t length) {
    if (reader->ok)
        reader->ok = buffer_append(reader->out, text, length, reader->error);
}

void reader_say(Reader *reader, const char *words) {
    const Buffer *out = reader->out;
    bool opens = out->size > 0 && strchr("\"'([{", out->data[out->size - 1]) &&
                 (out->size == 1 || isspace(out->data[out->size - 2]));
    if (out->size > 0 && !isspace(out->data[out->size - 1]) && !opens)
        reader_copy(reader, " ", 1);
    reader_copy(reader, words, strlen(words));
}

void reader_spell(Reader *reader, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (isdigit((unsigned char)text[i]))
            reader_say(reader, small_numbers[text[i] - '0']);
        else if (isalpha((unsigned char)text[i]))
            reader_say(reader, (char[]){(char)toupper((unsigned char)text[i]), 0});
}

static void say_below_thousand(Reader *reader, int number) {
    static const char *const tens[] = {"twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"};
    if (number >= 100) {
        reader_say(reader, small_numbers[number / 100]);
        reader_say(reader, "hundred");
        number %= 100;
    }
    if (number >= 20) {
        reader_say(reader, tens[number / 10 - 2]);
        number %= 10;
    }
    if (number > 0)
        reader_say(reader, small_numbers[number]);
}

void reader_say_number(Reader *reader, long long number) {
    static const char *const scales[] = {"trillion", "billion", "million", "thousand"};
    if (number == 0)
        reader_say(reader, "zero");
    long long scale = 1000000000000;
    for (int i = 0; i < COUNT_OF(scales); i++, scale /= 1000)
        if (number / scale % 1000 > 0) {
            say_below_thousand(reader, (int)(number / scale % 1000));
            reader_say(reader, scales[i]);
        }
    say_below_thousand(reader, (int)(number % 1000));
}

static bool replace_ending(Reader *reader, const char *ending, const char *replacement) {
    size_t length = strlen(ending);
    Buffer *out = reader->out;
    if (out->size < length || memcmp(out->data + out->size - length, ending, length) != 0)
        return false;
    out->size -= length;
    reader_copy(reader, replacement, strlen(replacement));
    return true;
}

void reader_say_ordinal(Reader *reader, long long number) {
    static const char *const endings[][2] = {{"one", "first"},    {"two", "second"}, {"three", "third"}, {"ve", "fth"},
                                             {"eight", "eighth"}, {"nine", "ninth"}, {"y", "ieth"}};
    reader_say_number(reader, number);
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (replace_ending(reader, endings[i][0], endings[i][1]))
            return;
    reader_copy(reader, "th", 2);
}

void reader_say_year(Reader *reader, int year) {
    if (year < 1000 || year % 1000 < 10) {
        reader_say_number(reader, year);
        return;
    }
    reader_say_number(reader, year / 100);
    if (year % 100 < 10)
        reader_say(reader, year % 100 ? "oh" : "hundred");
    say_below_thousand(reader, year % 100);
}

void reader_make_plural(Reader *reader) {
    if (!replace_ending(reader, "y", "ies") && !replace_ending(reader, "x", "xes"))
        reader_copy(reader, "s", 1);
}

bool reader_skip(const char **at, const char *prefix) {
    size_t length = strlen(prefix);
    if (strncmp(*at, prefix, length) != 0)
        return false;
    *at += length;
    return true;
}

bool reader_skip_dash(const char **at) {
    return reader_skip(at, "-") || reader_skip(at, "–");
}

size_t reader_count_digits(const char *at) {
    return strspn(at, "0123456789");
}

size_t reader_count_letters(const char *at) {
    size_t count = 0;
    while (isalpha((unsigned char)at[count]))
        count++;
    return count;
}

void reader_word_after(const char *at, char word[READER_WORD_SIZE]) {
    at += strspn(at, " ");
    snprintf(word, READER_WORD_SIZE, "%.*s", (int)reader_count_letters(at), at);
}

void reader_word_before(const Reader *reader, const char *at, char word[READER_WORD_SIZE]) {
    while (at > reader->text && at[-1] == ' ')
        at--;
    int length = 0;
    while (at - length > reader->text && length < READER_WORD_SIZE - 1 && isalpha((unsigned char)at[-length - 1]))
        length++;
    snprintf(word, READER_WORD_SIZE, "%.*s", length, at - length);
}

bool reader_follows(const Reader *reader, const char *at, const char *words) {
    char word[READER_WORD_SIZE];
    reader_word_before(reader, at, word);
    return *word && text_lists(words, word);
}
