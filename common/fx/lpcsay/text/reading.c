#include "fx/lpcsay/text/reading.h"

#include "base/memory.h"
#include "base/text.h"
#include "fx/lpcsay/text/reading_amounts.h"
#include "fx/lpcsay/text/reading_calendar.h"
#include "fx/lpcsay/text/reading_units.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_GUESSED_INITIALS = 3 };

// Said letter by letter, even among other capitals. So is any word with no vowel.
static const char initialisms[] =
    "ac adc ai api asap atm aux ceo cia cpu diy dna eeg esp eta eu faq fbi gpio gpu hdmi ibm ic icu id ide ieee io iot "
    "ip ir led mcu mri nba nypd oled os pdf psu rfid rna rsvp sos spi suv ucla ufo ui uk un url usa usb uv vga vip";

// Said as words, even where they alone are in capitals. So is any word of four letters or more that flite can say.
static const char short_words[] =
    "ace act add age ago aid aim air all am an and ant any app are arm art as ask at ate bad bag ban bar bat be bed "
    "bee "
    "beg bet big bin bit boo bow box boy bug bus but buy by bye cab can cap car cat cow cry cup cut dad day did die "
    "dig "
    "dim do dog dot dry due ear eat egg end eye fan far fat fee few fit fix fly fog for fox fun gap gas get gif go god "
    "got gun guy had has hat he her hey hi him his hit hot how ice if ill in ink is its jam jet job joy key kid lab "
    "lap "
    "law lay leg let lid lie lit log lot low mad man map max may me men met min mix mom mud my net new no nor not now "
    "nut "
    "odd of off oh oil ok old on one or our out owl own pan pay pen pet pie pig pin pop pot put ram ran rat raw red "
    "rip "
    "rom row run sad sat saw say sea see set she sim sir sit six sky so son spy sum sun tag tap tax tea ten the tie "
    "tip "
    "to too top toy try two up use van war was way we web wet who why win won wow yes yet you zip zoo";

// A after these is the letter.
static const char labels[] =
    "plan vitamin button key channel port side section option class grade type gate team letter";

static bool is_capitals(const char *word) {
    if (strlen(word) < 2)
        return false;
    for (; *word; word++)
        if (islower((unsigned char)*word))
            return false;
    return true;
}

// Whether the word from reader->at to `end` has capitals beside it, or no small letters on its line.
static bool is_shouted(const Reader *reader, const char *end) {
    char before[READER_WORD_SIZE];
    char after[READER_WORD_SIZE];
    reader_word_before(reader, reader->at, before);
    reader_word_after(end, after);
    if (is_capitals(before) || is_capitals(after))
        return true;
    for (const char *at = reader->at; at > reader->text && at[-1] != '\n'; at--)
        if (islower((unsigned char)at[-1]) || isupper((unsigned char)at[-1]))
            return isupper((unsigned char)at[-1]) && !isalpha((unsigned char)*after);
    return !*after || !islower((unsigned char)after[strlen(after) - 1]);
}

static bool is_initials(const Reader *reader, const char *word, const char *end) {
    if (text_lists(initialisms, word) || !strpbrk(word, "AEIOUY"))
        return true;
    if (strcmp(word, "US") == 0 && reader_follows(reader, reader->at, "the"))
        return true;
    if (strcmp(word, "AM") == 0 && *end != ' ' && !reader_follows(reader, reader->at, "i"))
        return true;
    if (strcmp(word, "IT") == 0 && !reader_follows(reader, reader->at, "the an in our my your call"))
        return false;
    if (strlen(word) > LONGEST_GUESSED_INITIALS || text_lists(short_words, word))
        return false;
    return isdigit((unsigned char)*end) || !is_shouted(reader, end);
}

static bool is_article(const Reader *reader, const char *end) {
    char before[READER_WORD_SIZE];
    char after[READER_WORD_SIZE];
    reader_word_before(reader, reader->at, before);
    reader_word_after(end, after);
    bool counts = end[0] == ' ' && (isdigit((unsigned char)end[1]) || end[1] == '$');
    if (*end != ' ' || (strlen(after) < 2 && !counts) || text_lists("and or is to", after))
        return false;
    if (reader_follows(reader, reader->at, labels))
        return false;
    return !*before || is_capitals(before) || isupper((unsigned char)*after);
}

static bool read_abbreviation(Reader *reader) {
    static const char *const abbreviations[][2] = {
        {"e.g.", "for example"}, {"i.e.", "that is"},    {"etc", "et cetera"},
        {"vs.", "versus"},       {"vs", "versus"},       {"approx.", "approximately"},
        {"Ms.", "miz"},          {"MR.", "mister"},      {"MRS.", "missus"},
        {"DR.", "doctor"},       {"Prof.", "professor"}, {"Jr.", "junior"},
        {"Sr.", "senior"},       {"Ave.", "avenue"},     {"Rd.", "road"},
        {"Mt.", "mount"},        {"w/o", "without"},     {"w/", "with"},
        {"N/A", "N A"},          {"I/O", "I O"},         {"and/or", "and or"},
        {"Mon.", "Monday"},      {"Tue", "Tuesday"},     {"Tues", "Tuesday"},
        {"Wed.", "Wednesday"},   {"Thu", "Thursday"},    {"Thurs", "Thursday"},
        {"Fri", "Friday"}};
    for (int i = 0; i < COUNT_OF(abbreviations); i++) {
        const char *at = reader->at;
        if (reader_skip(&at, abbreviations[i][0]) && !isalnum((unsigned char)*at)) {
            reader_say(reader, abbreviations[i][1]);
            reader->at = at;
            return true;
        }
    }
    const char *at = reader->at;
    if (!(reader_skip(&at, "No.") || reader_skip(&at, "NO.")) || !isdigit((unsigned char)at[*at == ' ']))
        return false;
    reader_say(reader, "number");
    reader->at = at;
    return true;
}

// U.S.A. and a.m.
static bool read_dotted_initials(Reader *reader) {
    const char *at = reader->at;
    while (reader_count_letters(at) == 1 && at[1] == '.' && reader_count_letters(at + 2) == 1)
        at += 2;
    if (at == reader->at)
        return false;
    at++;
    reader_spell(reader, reader->at, (size_t)(at - reader->at));
    reader->at = at + (at[0] == '.' && at[1] == ' ' && islower((unsigned char)at[2]));
    return true;
}

// A word in capitals keeps its first, from which sentences are found. flite reads Roman numerals itself.
static void read_word(Reader *reader) {
    char word[READER_WORD_SIZE];
    reader_word_after(reader->at, word);
    size_t length = strlen(word);
    const char *end = reader->at + length;
    bool is_plural = length > 2 && word[length - 1] == 's' && isupper((unsigned char)word[length - 2]);
    word[length - is_plural] = 0;
    bool is_contraction = end[0] == '\'' && isalpha((unsigned char)end[1]);
    bool is_negation = is_contraction && tolower((unsigned char)end[1]) == 't';
    bool is_roman = strspn(word, "IVX") == length;
    bool follows_digit = reader->at > reader->text && isdigit((unsigned char)reader->at[-1]);
    if (length == 1 && !is_contraction && (follows_digit || isdigit((unsigned char)*end))) {
        reader_spell(reader, word, 1);
    } else if (strcmp(word, "A") == 0 && is_article(reader, end)) {
        reader_say(reader, "a");
    } else if (is_capitals(word) && !is_roman && !is_negation && is_initials(reader, word, end)) {
        reader_spell(reader, word, strlen(word));
        if (is_plural)
            reader_copy(reader, "'s", 2);
    } else {
        for (char *letter = word + 1; !is_roman && *letter; letter++)
            *letter = (char)tolower((unsigned char)*letter);
        reader_say(reader, word);
        if (is_plural)
            reader_copy(reader, "s", 1);
    }
    while (end[0] == '\'' && isalpha((unsigned char)end[1]))
        do
            reader_copy(reader, (char[]){(char)tolower((unsigned char)*end++)}, 1);
        while (isalpha((unsigned char)*end));
    reader->at = end;
}

// What a sign means where it stands; NULL if it is punctuation.
static const char *words_for_sign(const Reader *reader) {
    const char *at = reader->at;
    const char *before = at;
    while (before > reader->text && before[-1] == ' ')
        before--;
    const char *after = at + 1 + strspn(at + 1, " ");
    bool precedes_number = isdigit((unsigned char)after[*after == '-' || *after == '$']);
    bool joins_numbers = precedes_number && before > reader->text && isdigit((unsigned char)before[-1]);
    bool is_spaced = before < at && at[1] == ' ';
    bool joins_words =
        before == at && at > reader->text && isalnum((unsigned char)at[-1]) && isalpha((unsigned char)at[1]);
    switch (*at) {
    case '#':
        return precedes_number ? "number" : "";
    case '~':
        return precedes_number ? "about" : "";
    case '*':
        return joins_numbers ? "times" : "";
    case '^':
        return precedes_number ? "to the power of" : "";
    case '<':
        return precedes_number || is_spaced ? "less than" : "";
    case '>':
        return precedes_number || is_spaced ? "greater than" : "";
    case '/':
        if (joins_numbers)
            return is_spaced ? "divided by" : "";
        return joins_words && isdigit((unsigned char)at[-1]) ? "per" : "slash";
    case ':':
        return joins_numbers && isdigit((unsigned char)at[1]) ? "to" : NULL;
    case '-':
        if (joins_numbers)
            return "minus";
        return before == at && at > reader->text && isalnum((unsigned char)at[1]) && at[-1] != '-' ? "" : NULL;
    case '.':
        return joins_words && islower((unsigned char)at[1]) ? "dot" : NULL;
    default:
        return strchr("_|\\", *at) ? "" : NULL;
    }
}

static void read_sign(Reader *reader) {
    static const char *const signs[][2] = {{"<=", "less than or equal to"},
                                           {">=", "greater than or equal to"},
                                           {"!=", "is not equal to"},
                                           {"->", "to"},
                                           {"+/-", "plus or minus"},
                                           {"==", "equals"},
                                           {"=", "equals"},
                                           {"&", "and"},
                                           {"@", "at"},
                                           {"+", "plus"},
                                           {"%", "percent"},
                                           {"²", "squared"},
                                           {"³", "cubed"},
                                           {"µ", "micro"},
                                           {"Ω", "ohms"},
                                           {"¢", "cents"}};
    for (int i = 0; i < COUNT_OF(signs); i++)
        if (reader_skip(&reader->at, signs[i][0])) {
            reader_say(reader, signs[i][1]);
            return;
        }
    if (reader_skip(&reader->at, "–")) {
        reader_copy(reader, ", ", 2);
        return;
    }
    if (strncmp(reader->at, "°", strlen("°")) == 0 && reading_unit(reader, false))
        return;
    const Currency *currency = reading_currency(&reader->at);
    if (currency) {
        reader_say(reader, currency->many);
        return;
    }
    const char *words = isspace((unsigned char)*reader->at) ? NULL : words_for_sign(reader);
    if (words)
        reader_say(reader, words);
    else if (isascii(*reader->at))
        reader_copy(reader, reader->at, 1);
    reader->at++;
}

bool reading_expand(const char *text, Buffer *out, Error *error) {
    Reader reader = {text, text, out, error, buffer_append(out, "", 0, error)};
    while (reader.ok && *reader.at) {
        if (reading_date(&reader) || reading_time(&reader) || reading_amount(&reader))
            continue;
        if (!isalpha((unsigned char)*reader.at))
            read_sign(&reader);
        else if (!read_abbreviation(&reader) && !read_dotted_initials(&reader))
            read_word(&reader);
    }
    return reader.ok;
}
