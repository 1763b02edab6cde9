#include "fx/lpcsay/text/script.h"

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "fx/lpcsay/text/reading.h"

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
    NAME_LENGTH = 48,
    SPELLING_SIZE = 32,
    MOST_NAMED_SYMBOLS = 10, // in one phrase
};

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

// What transliteration would not read as people do.
static const char *reading_of(wchar_t character) {
    // clang-format off
    static const struct {
        wchar_t character;
        const char *words;
    } readings[] = {
        {L'×', " times "}, {L'÷', " divided by "}, {L'±', " plus or minus "}, {L'−', "-"}, {L'≈', " about "},
        {L'√', " the square root of "}, {L'∞', " infinity "}, {L'π', " pi "}, {L'‰', " per thousand "},
        {L'℃', "°C"}, {L'℉', "°F"}, {L'º', "°"}, {L'\u03bc', "µ"}, {L'\u2126', "Ω"}, {L'′', "'"}, {L'″', "\""},
        {L'½', " 1/2"}, {L'⅓', " 1/3"}, {L'⅔', " 2/3"}, {L'¼', " 1/4"}, {L'¾', " 3/4"}, {L'⅛', " 1/8"},
        {L'©', " copyright "}, {L'§', " section "}, {L'№', " number "}, {L'—', ", "}, {L'―', ", "}, {L'…', ", "},
        {L'•', ", "}, {L'·', ", "}, {L'«', "\""}, {L'»', "\""}, {L'„', "\""}, {L'`', "'"}, {L'®', " "}, {L'™', " "},
        {L'¿', " "}, {L'¡', " "}, {L'\u00ad', ""},
    };
    // clang-format on
    for (int i = 0; i < COUNT_OF(readings); i++)
        if (readings[i].character == character)
            return readings[i].words;
    return NULL;
}

typedef struct {
    Speller speller;
    int line;
    wchar_t named[MOST_NAMED_SYMBOLS + 1]; // those that were passed over
} Transliteration;

// Joiners, accents and the like have no width, and are no loss.
static void name_symbol(Transliteration *state, wchar_t character, const char *bytes, size_t length) {
    size_t count = wcslen(state->named);
    if (wcwidth(character) == 0 || count == MOST_NAMED_SYMBOLS || wcschr(state->named, character))
        return;
    state->named[count] = character;
    log_note("line %d: cannot say '%.*s' (U+%04X), so it is passed over", state->line, (int)length, bytes,
             (unsigned)character);
}

static bool add_character(Transliteration *state, const char **text, Buffer *out, Error *error) {
    char ascii[SPELLING_SIZE];
    wchar_t character;
    const char *start = *text;
    size_t length = spell_character(&state->speller, start, &character, ascii);
    if (!length)
        return FAIL(error, "not UTF-8 text; save it as UTF-8");
    *text += length;
    if (wcschr(READING_SYMBOLS, character))
        return buffer_append(out, start, length, error);
    const char *words = reading_of(character);
    if (character == '\n' || (character == '\r' && **text != '\n')) {
        words = "\n";
        state->line++;
    } else if (iswcntrl((wint_t)character) || iswspace((wint_t)character)) {
        words = " ";
    }
    if (!words && !*ascii && iswalpha((wint_t)character))
        return FAIL(error, "cannot say '%.*s': the voice reads English, in Latin letters", (int)length, start);
    // glibc spells some pictures in punctuation, such as :-) for a smile.
    bool is_picture = character >= L'←' && !iswalnum((wint_t)character) && wcwidth(character) != 0 &&
                      strcmp(ascii, "->") != 0 && strcmp(ascii, "<=") != 0 && strcmp(ascii, ">=") != 0 &&
                      strcmp(ascii, "!=") != 0 && character < L'\u3000';
    if (!words && (!*ascii || is_picture || character > 0xffff) && !iswalnum((wint_t)character)) {
        name_symbol(state, character, start, length);
        words = wcwidth(character) == 0 ? "" : " ";
    }
    words = words ? words : ascii;
    return buffer_append(out, words, strlen(words), error);
}

// The result is ASCII but for READING_SYMBOLS.
static bool transliterate(const char *text, int line, Buffer *out, Error *error) {
    Transliteration state = {.line = line};
    if (!speller_open(&state.speller))
        return FAIL(error, "the C.UTF-8 locale is missing");
    bool ok = buffer_append(out, "", 0, error);
    while (ok && *text)
        ok = add_character(&state, &text, out, error);
    speller_close(&state.speller);
    if (!ok)
        return FAIL_IN(error, "line %d", state.line);
    return true;
}

static bool has_speech(const char *word, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (isalnum((unsigned char)word[i]))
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
    Buffer latin = {0};
    Buffer words = {0};
    bool ok = buffer_append(script, "", 0, error) && transliterate(text, line, &latin, error);
    if (ok && spell)
        ok = add_letters((const char *)latin.data, script, error);
    else if (ok)
        ok = reading_expand((const char *)latin.data, &words, error) &&
             add_sentences((const char *)words.data, script, error);
    buffer_free(&latin);
    buffer_free(&words);
    return ok;
}

// The word that a sign adds to a name, so that $5, -5 and 5% are not named as 5 is. `next` is the byte after it.
static const char *name_of_sign(wchar_t character, bool starts_word, char next) {
    static const struct {
        wchar_t character;
        const char *word;
    } signs[] = {{L'$', "dollars"}, {L'£', "pounds"},  {L'€', "euros"},   {L'¥', "yen"},  {L'₹', "rupees"},
                 {L'¢', "cents"},   {L'%', "percent"}, {L'°', "degrees"}, {L'+', "plus"}, {L'Ω', "ohms"}};
    if (wcschr(L"-−–", character) && starts_word && (isdigit((unsigned char)next) || next == '$' || !isascii(next)))
        return "minus";
    for (int i = 0; i < COUNT_OF(signs); i++)
        if (signs[i].character == character)
            return signs[i].word;
    return NULL;
}

static void add_to_name(const char *ascii, char *name, size_t *size) {
    for (const char *c = ascii; *c && *size < NAME_LENGTH; c++)
        if (isalnum((unsigned char)*c))
            name[(*size)++] = (char)tolower((unsigned char)*c);
        else if (*c != '\'' && *size && name[*size - 1] != '_')
            name[(*size)++] = '_';
}

static void add_word_to_name(const char *word, char *name, size_t *size) {
    add_to_name(" ", name, size);
    add_to_name(word, name, size);
    add_to_name(" ", name, size);
}

static size_t spell_name(const Speller *speller, const char *text, bool reads_signs, char *name) {
    size_t size = 0;
    const char *currency = NULL; // waits for the end of its amount
    for (const char *at = text; *at && size < NAME_LENGTH;) {
        char ascii[SPELLING_SIZE] = "";
        wchar_t character = '?';
        size_t length = spell_character(speller, at, &character, ascii);
        const char *next = at + (length ? length : 1);
        const char *sign = reads_signs ? name_of_sign(character, at == text || at[-1] == ' ', *next) : NULL;
        if (sign && wcschr(L"$£€¥₹", character) && isdigit((unsigned char)*next))
            currency = sign;
        else if (sign)
            add_word_to_name(sign, name, &size);
        else
            add_to_name(ascii, name, &size);
        if (currency && (!*next || isspace((unsigned char)*next))) {
            add_word_to_name(currency, name, &size);
            currency = NULL;
        }
        at = next;
    }
    return size;
}

void script_name(const char *text, bool reads_signs, char name[SCRIPT_NAME_SIZE]) {
    Speller speller;
    size_t size = 0;
    if (speller_open(&speller)) {
        size = spell_name(&speller, text, reads_signs, name);
        speller_close(&speller);
    }
    size -= size && name[size - 1] == '_';
    snprintf(name + size, SCRIPT_NAME_SIZE - size, "%s", size ? "" : "speech");
}
