#include "fx/lpcsay/text/script.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { MAX_PHONES = 150 }; // in one utterance

static const char *const vowels[] = {"aa", "ae", "ah", "ao", "aw", "ax", "ay", "eh", "er",
                                     "ey", "ih", "iy", "ow", "oy", "uh", "uw", NULL};
static const char *const consonants[] = {"b", "ch", "d", "dh", "f", "g",  "hh", "jh", "k", "l", "m",  "n", "ng",
                                         "p", "r",  "s", "sh", "t", "th", "v",  "w",  "y", "z", "zh", NULL};

bool script_is_vowel(const char *phone) {
    return text_find_name(vowels, phone) >= 0;
}

// Fills `phone` with flite's name and, for a vowel, its stress. Fails if the word is no ARPAbet.
static bool read_phone(const char *word, size_t length, char phone[8]) {
    static const char *const others[] = {"axr", "ix",  "ux", "dx", "h", "nx", "wh", "sil",
                                         "sp",  "pau", ",",  ".",  "?", "!",  ";",  NULL};
    static const char *const stand_ins[] = {"er", "ih", "uw", "d", "hh", "n", "w"};
    char name[8], stress = length > 1 && strchr("012", word[length - 1]) ? word[--length] : 0;
    if (length > 3)
        return false;
    snprintf(name, sizeof name, "%.*s", (int)length, word);
    int other = text_find_name(others, name);
    const char *known = other < 0 ? name : other < COUNT_OF(stand_ins) ? stand_ins[other] : "pau";
    int vowel = text_find_name(vowels, known), consonant = text_find_name(consonants, known);
    bool weak = stress == '0' || (!stress && text_same_name(known, "ax"));
    if (vowel >= 0)
        snprintf(phone, 8, "%s%d", weak && text_same_name(known, "ah") ? "ax" : vowels[vowel], !weak);
    else
        snprintf(phone, 8, "%s", consonant >= 0 ? consonants[consonant] : "pau");
    return vowel >= 0 || (!stress && (consonant >= 0 || other >= 0));
}

static bool add_phrase(char phones[][8], int count, Buffer *script, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = buffer_printf(script, error, "%s%c", phones[i], i + 1 < count ? ' ' : '\n');
    return ok;
}

bool script_from_phonemes(const char *text, int line, Buffer *script, Error *error) {
#define GAPS " \t\r\n/|-{}[]\""
#define PAUSES ",.?!;"
    char phones[MAX_PHONES][8];
    int count = 0, number = 0;
    bool ok = buffer_append(script, "", 0, error);
    for (size_t length; ok && *text; text += length) {
        length = strchr(GAPS PAUSES, *text) ? 1 : strcspn(text, GAPS PAUSES);
        if (*text == '\n' || (*text == '\r' && text[1] != '\n')) {
            line++;
            number = 0;
        }
        if (strchr(GAPS, *text))
            continue;
        number += !strchr(PAUSES, *text);
        if (!read_phone(text, length, phones[count]))
            return FAIL(error, "line %d: phoneme %d: '%.*s' is not ARPAbet, as in HH AH0 L OW1", line, number,
                        length < 20 ? (int)length : 20, text);
        if (strcmp(phones[count], "pau") == 0 || ++count == MAX_PHONES) {
            ok = add_phrase(phones, count, script, error);
            count = 0;
        }
    }
    return ok && add_phrase(phones, count, script, error);
}
