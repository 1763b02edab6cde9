#include "fx/lpcsay/text/phrases.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/text.h"
#include "fx/lpcsay/formats/c_names.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static bool push_phrase(Phrases *phrases, Phrase phrase, Error *error) {
    Phrase *added = ARRAY_PUSH(phrases->items, phrases->count, error);
    if (added)
        *added = phrase;
    return added;
}

static bool is_phoneme(const char *word) {
    Buffer script = {0};
    Error ignored;
    bool is_read = script_from_phonemes(word, 1, &script, &ignored);
    buffer_free(&script);
    return is_read;
}

// Takes "[name]" from the start of a line that has more on it.
static bool take_name(const char **text, PhraseOptions options, Phrase *phrase, Error *error) {
    const char *open = *text + strspn(*text, " \t");
    if (*open != '[')
        return true;
    size_t length = strcspn(open + 1, "] \t");
    const char *close = open + 1 + length;
    if (*close != ']' || length == 0 || !close[1 + strspn(close + 1, " \t")])
        return true;
    char name[2 * C_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)length, open + 1);
    if (options.is_phonemes && is_phoneme(name))
        return true;
    if (!c_name_check(name, error)) {
        Error cause = *error;
        return FAIL(error, "line %d: the name in brackets %.200s", phrase->line, cause.text);
    }
    memcpy(phrase->name, name, length + 1);
    phrase->is_named = true;
    *text = close + 1;
    return true;
}

static bool add_phrase(Phrases *phrases, const char *text, int line, PhraseOptions options, Error *error) {
    Phrase phrase = {.line = line};
    if (options.each_line && !take_name(&text, options, &phrase, error))
        return false;
    if (!phrase.is_named)
        script_name(text, !options.is_phonemes && !options.spell, phrase.name);
    bool ok = options.is_phonemes ? script_from_phonemes(text, line, &phrase.script, error)
                                  : script_from_text(text, line, options.spell, &phrase.script, error);
    if (ok && phrase.script.size == 0 && phrase.is_named)
        ok = FAIL(error, "line %d: %s has nothing to say", line, phrase.name);
    if (ok && phrase.script.size > 0) {
        ok = push_phrase(phrases, phrase, error);
        if (ok)
            return true;
    }
    buffer_free(&phrase.script);
    return ok;
}

bool phrases_add_text(Phrases *phrases, char *text, PhraseOptions options, Error *error) {
    if (!options.each_line && !add_phrase(phrases, text, 1, options, error))
        return false;
    int number = 1;
    for (const char *line; options.each_line && (line = text_next_line(&text)); number++)
        if (!add_phrase(phrases, line, number, options, error))
            return false;
    if (phrases->count == 0)
        return FAIL(error, "empty input: there is nothing to say");
    return true;
}

Phrase phrases_of_file(const char *path) {
    Phrase phrase = {0};
    char stem[4 * SCRIPT_NAME_SIZE];
    const char *base = text_base_name(path);
    snprintf(stem, sizeof stem, "%.*s", (int)text_stem_length(base), base);
    script_name(stem, false, phrase.name);
    return phrase;
}

bool phrases_add_file(Phrases *phrases, const char *path, Error *error) {
    return push_phrase(phrases, phrases_of_file(path), error);
}

void phrases_array_name(const Phrase *phrase, char name[ARRAY_NAME_SIZE]) {
    snprintf(name, ARRAY_NAME_SIZE, "%s%s", phrase->is_named ? "" : "sp", phrase->name);
    for (char *at = name + 2; !phrase->is_named && *at; at++)
        *at = (char)toupper((unsigned char)*at);
}

static int by_name_then_place(const void *a, const void *b) {
    const char *one = *(const char *const *)a, *other = *(const char *const *)b;
    int order = strcmp(one, other);
    return order ? order : (one > other) - (one < other);
}

// No name from words has "__" of its own, so a numbered one is new. phrases->names is room to sort in.
static void number_names(Phrases *phrases) {
    const char **names = phrases->names;
    int count = 0;
    for (int i = 0; i < phrases->count; i++)
        if (!phrases->items[i].is_named)
            names[count++] = phrases->items[i].name;
    qsort(names, (size_t)count, sizeof *names, by_name_then_place);
    for (int i = 1, first = 0; i < count; i++) {
        size_t length = strlen(names[i]);
        if (strcmp(names[i], names[first]) == 0)
            snprintf((char *)names[i] + length, SCRIPT_NAME_SIZE - length, "__%d", i - first + 1);
        else
            first = i;
    }
}

static bool check_unique(const Phrases *phrases, const Phrase *named, Error *error) {
    for (const Phrase *other = phrases->items; other < phrases->items + phrases->count; other++) {
        char array[ARRAY_NAME_SIZE] = "";
        if (!other->is_named && named->name[0] == 's' && named->name[2] == toupper((unsigned char)other->name[0]))
            phrases_array_name(other, array);
        if (other != named && (strcmp(named->name, other->name) == 0 || strcmp(named->name, array) == 0))
            return FAIL(error, "lines %d and %d are both named %s", named->line, other->line, named->name);
    }
    return true;
}

bool phrases_finish(Phrases *phrases, Error *error) {
    phrases->names = memory_array((size_t)phrases->count, sizeof *phrases->names, error);
    if (!phrases->names)
        return false;
    number_names(phrases);
    for (int i = 0; i < phrases->count; i++) {
        phrases->names[i] = phrases->items[i].name;
        if (phrases->items[i].is_named && !check_unique(phrases, &phrases->items[i], error))
            return false;
    }
    return true;
}

void phrases_free(Phrases *phrases) {
    for (int i = 0; i < phrases->count; i++)
        buffer_free(&phrases->items[i].script);
    free(phrases->items);
    free(phrases->names);
}
