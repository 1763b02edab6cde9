#include "fx/lpcsay/phrases.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

static bool add_phrase(Phrases *phrases, const char *text, int line, PhraseOptions options, Error *error) {
    Phrase phrase = {0};
    bool ok = options.is_phonemes ? script_from_phonemes(text, line, &phrase.script, error)
                                  : script_from_text(text, line, options.spell, &phrase.script, error);
    script_name(text, phrase.name);
    if (ok && phrase.script.size > 0 && (ok = buffer_append(&phrases->phrases, &phrase, sizeof phrase, error)))
        return true;
    buffer_free(&phrase.script);
    return ok;
}

bool phrases_add_text(Phrases *phrases, char *text, PhraseOptions options, Error *error) {
    bool ok = options.each_line || add_phrase(phrases, text, 1, options, error);
    int number = 1;
    for (const char *line; ok && options.each_line && (line = text_next_line(&text)); number++)
        ok = add_phrase(phrases, line, number, options, error);
    return ok && (phrases_count(phrases) > 0 || FAIL(error, "empty input: there is nothing to say"));
}

bool phrases_add_file(Phrases *phrases, const char *path, Error *error) {
    Phrase phrase = {0};
    char stem[4 * SCRIPT_NAME_SIZE];
    const char *base = text_base_name(path), *extension = text_extension(path);
    snprintf(stem, sizeof stem, "%.*s", (int)(*extension ? (size_t)(extension - 1 - base) : strlen(base)), base);
    script_name(stem, phrase.name);
    return buffer_append(&phrases->phrases, &phrase, sizeof phrase, error);
}

static int by_name_then_place(const void *a, const void *b) {
    const char *one = *(const char *const *)a, *other = *(const char *const *)b;
    int order = strcmp(one, other);
    return order ? order : (one > other) - (one < other);
}

// No name has "__" of its own, so a numbered one is new.
bool phrases_finish(Phrases *phrases, Error *error) {
    int count = phrases_count(phrases);
    const char **names = phrases->names = memory_array((size_t)count, sizeof *names, error);
    if (!names)
        return false;
    for (int i = 0; i < count; i++)
        names[i] = phrases_at(phrases, i)->name;
    qsort(names, (size_t)count, sizeof *names, by_name_then_place);
    for (int i = 1, first = 0; i < count; i++) {
        size_t length = strlen(names[i]);
        if (strcmp(names[i], names[first]) == 0)
            snprintf((char *)names[i] + length, SCRIPT_NAME_SIZE - length, "__%d", i - first + 1);
        else
            first = i;
    }
    for (int i = 0; i < count; i++)
        names[i] = phrases_at(phrases, i)->name;
    return true;
}

void phrases_free(Phrases *phrases) {
    for (int i = 0; i < phrases_count(phrases); i++)
        buffer_free(&phrases_at(phrases, i)->script);
    buffer_free(&phrases->phrases);
    free(phrases->names);
}
