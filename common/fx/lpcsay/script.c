#include "fx/lpcsay/script.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <iconv.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

// flite's time grows faster than an utterance's length, so long ones are cut: at a comma if one comes, else at a space.
enum {
    COMMA_CUT_BYTES = 200,
    SPACE_CUT_BYTES = 400,
    MAX_WORD_BYTES = 40,
    MAX_PHONES = 150,
    NAME_LENGTH = 48,
    SPELLING_SIZE = 32
};
#define DIGITS "0123456789"

// glibc's transliteration follows the thread's locale, so one is lent to it whatever the user's.
typedef struct {
    locale_t locale, outer;
    iconv_t iconv;
} Speller;

static bool speller_open(Speller *speller) {
    if (!(speller->locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)))
        return false;
    speller->outer = uselocale(speller->locale);
    speller->iconv = iconv_open("ASCII//TRANSLIT", "UTF-8");
    return true;
}

static void speller_close(Speller *speller) {
    if ((intptr_t)speller->iconv != -1)
        iconv_close(speller->iconv);
    uselocale(speller->outer);
    freelocale(speller->locale);
}

// Spells the next character in ASCII, as "" if it has no spelling. Returns its length, or 0 if it is not UTF-8.
static size_t spell_character(const Speller *speller, const char *text, wchar_t *character, char ascii[SPELLING_SIZE]) {
    size_t length = mbrtowc(character, text, strnlen(text, 4), &(mbstate_t){0}), left = length,
           room = SPELLING_SIZE - 1;
    char *from = (char *)text, *to = ascii;
    if (length > 4)
        return 0;
    iconv(speller->iconv, &from, &left, &to, &room);
    *to = 0;
    if (length > 1 && strcmp(ascii, "?") == 0)
        *ascii = 0;
    return length;
}

// What transliteration, or flite, would not read as people do.
static const char *reading_of(wchar_t character) {
    static const struct {
        wchar_t character;
        const char *words;
    } readings[] = {{L'&', " and "},
                    {L'@', " at "},
                    {L'=', " equals "},
                    {L'+', " plus "},
                    {L'×', " times "},
                    {L'÷', " divided by "},
                    {L'°', " degrees "},
                    {L'℃', " degrees Celsius "},
                    {L'℉', " degrees Fahrenheit "},
                    {L'¢', " cents "},
                    {L'½', " one half "},
                    {L'¼', " one quarter "},
                    {L'¾', " three quarters "},
                    {L'©', " copyright "},
                    {L'±', " plus or minus "},
                    {L'—', ", "},
                    {L'―', ", "},
                    {L'…', ", "},
                    {L'«', "\""},
                    {L'»', "\""},
                    {L'„', "\""},
                    {L'®', " "},
                    {L'™', " "},
                    {L'•', ", "},
                    {L'¿', " "},
                    {L'¡', " "},
                    {L'*', " "},
                    {L'_', " "},
                    {L'|', " "},
                    {L'`', "'"},
                    {L'~', " "},
                    {L'<', " "},
                    {L'>', " "}};
    for (int i = 0; i < COUNT_OF(readings); i++)
        if (readings[i].character == character)
            return readings[i].words;
    return NULL;
}

// flite knows dollars alone. Reads the amount after another sign, and moves *text past it.
static bool add_money(const char *unit, const char *plural, const char **text, Buffer *out, Error *error) {
    const char *amount = *text + (**text == ' ' && isdigit((unsigned char)(*text)[1])), *end = amount;
    while (isdigit((unsigned char)*end) || (end > amount && *end == ',' && isdigit((unsigned char)end[1])))
        end++;
    int whole = (int)(end - amount), places = whole && *end == '.' ? (int)strspn(end + 1, DIGITS) : 0;
    *text = end + (places ? places + 1 : 0);
    if (places == 2)
        return buffer_printf(out, error, " %.*s %s%s %.*s", whole, amount, unit,
                             whole == 1 && *amount == '1' ? "" : plural,
                             strncmp(end, ".00", 3) ? 2 - (end[1] == '0') : 0, end + 1 + (end[1] == '0'));
    int length = (int)(*text - amount);
    const char *scale = strncmp(*text, " million", 8) == 0 || strncmp(*text, " billion", 8) == 0 ? *text : "";
    *text += *scale ? 8 : 0;
    return buffer_printf(out, error, " %.*s%.8s %s%s", length, amount, scale, unit,
                         length == 1 && *amount == '1' && !*scale ? "" : plural);
}

static bool add_character(const Speller *speller, const char **text, Buffer *out, Error *error) {
    char ascii[SPELLING_SIZE];
    wchar_t character;
    const char *start = *text;
    size_t length = spell_character(speller, start, &character, ascii);
    if (!length)
        return FAIL(error, "not UTF-8 text; save it as UTF-8");
    *text += length;
    bool after_digit = out->size && isdigit(out->data[out->size - 1]), before_digit = isdigit((unsigned char)**text);
    if (character == L'£' || character == L'€' || character == L'¥')
        return add_money(character == L'£'   ? "pound"
                         : character == L'€' ? "euro"
                                             : "yen",
                         character == L'¥' ? "" : "s", text, out, error);
    const char *words = character == L'–'                                  ? (after_digit && before_digit ? " to "
                                                                              : before_digit              ? "-"
                                                                                                          : ", ")
                        : character == L'#'                                ? (before_digit ? " number " : " ")
                        : iswcntrl((wint_t)character) && character != '\n' ? " "
                                                                           : reading_of(character);
    if (character == L'°' && (**text == 'C' || **text == 'F') && !isalpha((unsigned char)(*text)[1]))
        words = *(*text)++ == 'C' ? " degrees Celsius" : " degrees Fahrenheit";
    if (character == '\r' && **text != '\n')
        words = "\n";
    if (!words && !*ascii && iswalpha((wint_t)character))
        return FAIL(error, "cannot say '%.*s': the voice reads English, in Latin letters", (int)length, start);
    words = words ? words : ascii;
    return buffer_append(out, words, strlen(words), error);
}

static bool to_ascii(const char *text, int line, Buffer *out, Error *error) {
    Speller speller;
    if (!speller_open(&speller))
        return FAIL(error, "the C.UTF-8 locale is missing");
    bool ok = buffer_append(out, "", 0, error);
    while (ok && *text) {
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
        ok = add_character(&speller, &text, out, error) || FAIL_IN(error, "line %d", line);
    }
    speller_close(&speller);
    return ok;
}

static bool has_speech(const char *word, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (isalnum((unsigned char)word[i]) || word[i] == '%')
            return true;
    return false;
}

// A full stop after a short capitalised word, or one with other stops in it, is taken for an abbreviation's.
static bool ends_sentence(const char *word, size_t length, const char *next) {
    while (length > 1 && strchr("\"')]", word[length - 1]))
        length--;
    if (word[length - 1] != '.')
        return strchr("?!", word[length - 1]);
    return !islower((unsigned char)*next) && !isdigit((unsigned char)*next) && !memchr(word, '.', length - 1) &&
           !(isupper((unsigned char)*word) && length <= 5);
}

static bool add_sentences(const char *text, Buffer *script, Error *error) {
    bool ok = true;
    size_t start = script->size;
    for (text += strspn(text, " \n"); ok && *text;) {
        size_t length = strcspn(text, " \n"), so_far = script->size - start;
        length = length < MAX_WORD_BYTES ? length : MAX_WORD_BYTES;
        size_t gap = strspn(text + length, " \n");
        const char *next = text + length + gap, *newline = memchr(text + length, '\n', gap);
        if (has_speech(text, length))
            ok = buffer_printf(script, error, "%s%.*s", so_far ? " " : "", (int)length, text);
        else if (so_far && isalnum(script->data[script->size - 1]) && strchr(",.;:!?-", *text))
            ok = buffer_printf(script, error, "%c", *text == '-' ? ',' : *text);
        bool paragraph = newline && memchr(newline + 1, '\n', (size_t)(next - newline - 1));
        if (ok && script->size > start &&
            (!*next || paragraph || ends_sentence(text, length, next) ||
             so_far > (text[length - 1] == ',' ? COMMA_CUT_BYTES : SPACE_CUT_BYTES))) {
            ok = buffer_printf(script, error, "\n");
            start = script->size;
        }
        text = next;
    }
    return ok;
}

static bool add_letters(const char *text, Buffer *script, Error *error) {
    bool ok = true;
    for (; ok && *text; text++)
        if (isalnum((unsigned char)*text))
            ok = buffer_printf(script, error, "%c.\n", toupper((unsigned char)*text));
    return ok;
}

bool script_from_text(const char *text, int line, bool spell, Buffer *script, Error *error) {
    Buffer ascii = {0};
    bool ok = buffer_append(script, "", 0, error) && to_ascii(text, line, &ascii, error) &&
              (spell ? add_letters : add_sentences)((const char *)ascii.data, script, error);
    buffer_free(&ascii);
    return ok;
}

void script_name(const char *text, char name[SCRIPT_NAME_SIZE]) {
    Speller speller;
    size_t size = 0;
    if (speller_open(&speller)) {
        for (size_t length; *text; text += length ? length : 1) {
            char ascii[SPELLING_SIZE] = "";
            wchar_t character;
            length = spell_character(&speller, text, &character, ascii);
            for (const char *c = ascii; *c && size < NAME_LENGTH; c++)
                if (isalnum((unsigned char)*c))
                    name[size++] = (char)tolower((unsigned char)*c);
                else if (*c != '\'' && size && name[size - 1] != '_')
                    name[size++] = '_';
            if (size == NAME_LENGTH)
                break;
        }
        speller_close(&speller);
    }
    size -= size && name[size - 1] == '_';
    snprintf(name + size, SCRIPT_NAME_SIZE - size, "%s", size ? "" : "speech");
}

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
        if (*text == '\n' || (*text == '\r' && text[1] != '\n'))
            line++, number = 0;
        if (strchr(GAPS, *text))
            continue;
        number += !strchr(PAUSES, *text);
        if (!read_phone(text, length, phones[count]))
            return FAIL(error, "line %d: phoneme %d: '%.*s' is not ARPAbet, as in HH AH0 L OW1", line, number,
                        length < 20 ? (int)length : 20, text);
        if (strcmp(phones[count], "pau") == 0 || ++count == MAX_PHONES)
            ok = add_phrase(phones, count, script, error), count = 0;
    }
    return ok && add_phrase(phones, count, script, error);
}
