#include "fx/lpcsay/text/reading_amounts.h"

#include "base/memory.h"
#include "base/text.h"
#include "fx/lpcsay/text/reading_units.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 15, FIRST_YEAR = 1000, FIRST_BARE_YEAR = 1900, LAST_YEAR = 2099, MOST_PARTS = 100 };

typedef struct {
    bool is_negative, is_grouped;
    const Currency *currency;
    const char *digits; // of the whole part, with any commas; may be empty
    size_t length, digit_count;
    long long whole;
    const char *decimals;
    size_t places;
    const char *end;
} Amount;

// `is_free`: nothing is joined to its start, so a dash there is a sign and a stop is a decimal point.
static bool parse_amount(const char *at, bool is_free, Amount *amount) {
    *amount = (Amount){.is_negative = is_free && reader_skip_dash(&at)};
    amount->currency = reading_currency(&at);
    if (amount->currency) {
        reader_skip(&at, " ");
        amount->is_negative |= reader_skip_dash(&at);
    }
    amount->digits = at;
    at += reader_count_digits(at);
    bool may_group = at > amount->digits && at - amount->digits <= 3;
    for (; may_group && *at == ',' && reader_count_digits(at + 1) == 3; at += 4)
        amount->is_grouped = true;
    amount->length = (size_t)(at - amount->digits);
    for (const char *digit = amount->digits; digit < at; digit++)
        if (*digit != ',' && ++amount->digit_count <= MOST_DIGITS)
            amount->whole = 10 * amount->whole + (*digit - '0');
    if (*at == '.' && (amount->length > 0 || is_free) && isdigit((unsigned char)at[1])) {
        amount->decimals = at + 1;
        amount->places = reader_count_digits(at + 1);
        at += 1 + amount->places;
    }
    amount->end = at;
    return amount->length > 0 || amount->places > 0;
}

static bool is_plain(const Amount *amount) {
    return !amount->is_negative && !amount->currency && !amount->places && amount->digit_count <= MOST_DIGITS;
}

static bool is_one(const Amount *amount) {
    return amount->whole == 1 && amount->digit_count == 1 && !amount->places;
}

static void say_value(Reader *reader, const Amount *amount) {
    if (amount->is_negative)
        reader_say(reader, "minus");
    if (amount->digit_count > MOST_DIGITS || (amount->length > 1 && *amount->digits == '0'))
        reader_spell(reader, amount->digits, amount->length);
    else if (amount->length > 0 || amount->places == 0)
        reader_say_number(reader, amount->whole);
    if (amount->places > 0) {
        reader_say(reader, "point");
        reader_spell(reader, amount->decimals, amount->places);
    }
}

// The scale of $5 million, $5bn or $5k.
static const char *take_scale(const char **at) {
    static const char *const scales[][2] = {
        {"thousand", "k"}, {"million", "m mn"}, {"billion", "b bn"}, {"trillion", "t tn"}};
    char word[READER_WORD_SIZE];
    reader_word_after(*at, word);
    for (int i = 0; *word && i < COUNT_OF(scales); i++)
        if (text_same_name(word, scales[i][0]) || (**at != ' ' && text_lists(scales[i][1], word))) {
            *at += strspn(*at, " ") + strlen(word);
            return scales[i][0];
        }
    return NULL;
}

static void say_money(Reader *reader, Amount amount) {
    const Currency *currency = amount.currency;
    const char *scale = take_scale(&reader->at);
    int parts = 0;
    if (!scale && amount.places == 2 && currency->one_part) {
        parts = 10 * (amount.decimals[0] - '0') + amount.decimals[1] - '0';
        amount.places = 0;
    }
    if (amount.whole > 0 || parts == 0) {
        say_value(reader, &amount);
        if (scale)
            reader_say(reader, scale);
        reader_say(reader, is_one(&amount) && !scale ? currency->one : currency->many);
    } else if (amount.is_negative) {
        reader_say(reader, "minus");
    }
    if (parts > 0) {
        reader_say_number(reader, parts);
        reader_say(reader, parts == 1 ? currency->one_part : currency->many_parts);
    }
}

// 1/2 and 3/4, but not 24/7. Moves *at past it.
static bool parse_fraction(const char **at, int *above, int *below) {
    size_t first = reader_count_digits(*at);
    if (first == 0 || first > 2 || (*at)[first] != '/')
        return false;
    const char *rest = *at + first + 1;
    size_t second = reader_count_digits(rest);
    if (second == 0 || second > 3 || rest[second] == '/')
        return false;
    *above = (int)strtol(*at, NULL, 10);
    *below = (int)strtol(rest, NULL, 10);
    if (*above == 0 || *above >= *below || *below > MOST_PARTS)
        return false;
    *at = rest + second;
    return true;
}

static void say_fraction(Reader *reader, int above, int below, bool follows_whole) {
    if (follows_whole)
        reader_say(reader, "and");
    if (follows_whole && above == 1 && below <= 4)
        reader_say(reader, "a");
    else
        reader_say_number(reader, above);
    if (below == 2 || below == 4)
        reader_say(reader, below == 2 ? "half" : "quarter");
    else if (below == MOST_PARTS)
        reader_say(reader, "hundredth");
    else
        reader_say_ordinal(reader, below);
    if (above > 1)
        reader_make_plural(reader);
}

static bool read_fraction(Reader *reader, const Amount *amount) {
    if (amount->currency || amount->places)
        return false;
    int above;
    int below;
    const char *at = amount->digits;
    bool is_mixed = !parse_fraction(&at, &above, &below);
    if (is_mixed) {
        at = amount->end;
        if (!(reader_skip(&at, " ") || reader_skip(&at, "-")) || !parse_fraction(&at, &above, &below))
            return false;
        say_value(reader, amount);
    } else if (amount->is_negative) {
        reader_say(reader, "minus");
    }
    say_fraction(reader, above, below, is_mixed);
    reader->at = at;
    reading_unit(reader, !is_mixed);
    return true;
}

// 555-1234, 800-555-1234 and (800) 555-1234 are said digit by digit; 500-1000 is a range.
static bool read_phone_number(Reader *reader) {
    const char *at = reader->at;
    size_t last = 0;
    int groups = 0;
    for (; (last = reader_count_digits(at)) > 0; at++) {
        groups++;
        at += last;
        if (*at != '-' || !isdigit((unsigned char)at[1]))
            break;
    }
    bool is_local = groups == 2 && last == 4 && at - reader->at == 8 && strncmp(at - 2, "00", 2) != 0;
    bool has_area = groups == 1 && last == 3 && strncmp(at, ") ", 2) == 0 && reader_count_digits(at + 2) == 3;
    if (!has_area && !is_local && !(groups >= 3 && last >= 3))
        return false;
    for (; reader->at < at; reader->at++)
        if (*reader->at == '-')
            reader_copy(reader, ",", 1);
        else
            reader_spell(reader, reader->at, 1);
    return true;
}

// A version such as 1.2.10, or an address such as 192.168.0.1.
static bool read_dotted(Reader *reader) {
    int dots = 0;
    for (const char *at = reader->at;; at++, dots++) {
        size_t length = reader_count_digits(at);
        if (length == 0 || length > MOST_DIGITS)
            return false;
        at += length;
        if (*at != '.' || !isdigit((unsigned char)at[1]))
            break;
    }
    if (dots < 2)
        return false;
    for (int i = 0; i <= dots; i++) {
        if (i > 0)
            reader_say(reader, dots == 2 ? "point" : "dot");
        reader->at += i > 0;
        reader_say_number(reader, strtoll(reader->at, NULL, 10));
        reader->at += reader_count_digits(reader->at);
    }
    return true;
}

// 21st, the 1980s, the '80s and her 30s. Without such a word before it, 30s is a time.
static bool read_ordinal_or_decade(Reader *reader, const Amount *amount) {
    const char *at = amount->end;
    bool has_apostrophe = reader_skip(&at, "'");
    char suffix[READER_WORD_SIZE];
    reader_word_after(at, suffix);
    if (!is_plain(amount) || !isalpha((unsigned char)*at))
        return false;
    bool is_shortened = amount->digits > reader->text && amount->digits[-1] == '\'';
    bool is_decade = amount->whole % 10 == 0 &&
                     (amount->length == 4 || is_shortened ||
                      reader_follows(reader, amount->digits, "the my your his her our their early mid late and"));
    if (text_lists("st nd rd th", suffix)) {
        reader_say_ordinal(reader, amount->whole);
    } else if (text_same_name(suffix, "s") && (has_apostrophe || is_decade) && amount->length <= 4) {
        reader_say_year(reader, (int)amount->whole);
        reader_make_plural(reader);
    } else {
        return false;
    }
    reader->at = at + strlen(suffix);
    return true;
}

// 5'10"
static bool read_height(Reader *reader, const Amount *feet) {
    const char *at = feet->end;
    Amount inches;
    if (!is_plain(feet) || !reader_skip(&at, "'") || !parse_amount(at + (*at == ' '), false, &inches) ||
        *inches.end != '"')
        return false;
    say_value(reader, feet);
    reader_say(reader, is_one(feet) ? "foot" : "feet");
    say_value(reader, &inches);
    reader_say(reader, is_one(&inches) ? "inch" : "inches");
    reader->at = inches.end + 1;
    return true;
}

// A year follows a word such as "in", or is recent and counts nothing.
static bool is_year(const Reader *reader, const Amount *amount, const char *end) {
    if (!is_plain(amount) || amount->length != 4 || amount->whole < FIRST_YEAR || amount->whole > LAST_YEAR ||
        reading_has_unit(end) || *end == 'x')
        return false;
    char next[READER_WORD_SIZE];
    reader_word_after(end, next);
    size_t length = strlen(next);
    if (length > 3 && tolower((unsigned char)next[length - 1]) == 's')
        return false;
    return amount->whole >= FIRST_BARE_YEAR || end != amount->end ||
           reader_follows(reader, amount->digits, "in since year until circa copyright");
}

static void say_number_or_year(Reader *reader, const Amount *amount, bool as_year) {
    if (as_year && is_plain(amount) && amount->length == 4)
        reader_say_year(reader, (int)amount->whole);
    else
        say_value(reader, amount);
}

// A dash with spaces round it is a range only if the second number is the larger and no sum follows.
static bool parse_range_end(const Amount *first, Amount *second) {
    const char *at = first->end;
    bool is_spaced = reader_skip(&at, " ");
    if (!reader_skip_dash(&at) || is_spaced != reader_skip(&at, " ") || !parse_amount(at, *at == '.', second))
        return false;
    if (second->end[strspn(second->end, " ")] == '=')
        return false;
    return !is_spaced || second->whole > first->whole;
}

// After a word for one thing, as in "Level 2-1", the numbers are its name. Some such words also begin ranges, which
// rise.
static bool is_two_part_name(const Reader *reader, const Amount *first, const Amount *second) {
    if (!is_plain(first) || !is_plain(second) || *first->end != '-')
        return false;
    if (reader_follows(reader, first->digits,
                       "level world stage zone area act sector mission map round room gate platform route flight "
                       "figure fig table model type version form unit apartment"))
        return true;
    return second->whole <= first->whole &&
           reader_follows(reader, first->digits,
                          "chapter section part page step episode lesson exercise problem item floor");
}

static void say_with_unit(Reader *reader, Amount amount, bool as_year) {
    const char *at = amount.end + (*amount.end == ' ');
    reader->at = amount.end;
    const Currency *after = amount.currency ? NULL : reading_currency(&at);
    if (after && !isdigit((unsigned char)*at)) {
        amount.currency = after;
        reader->at = at;
    }
    if (amount.currency) {
        say_money(reader, amount);
        return;
    }
    say_number_or_year(reader, &amount, as_year);
    if (tolower((unsigned char)*reader->at) == 'x' && !isalpha((unsigned char)reader->at[1])) {
        reader->at++;
        reader_say(reader, isdigit((unsigned char)*reader->at) ? "by" : "times");
        return;
    }
    reading_unit(reader, is_one(&amount));
}

static bool read_hexadecimal(Reader *reader) {
    if (reader->at[0] != '0' || tolower((unsigned char)reader->at[1]) != 'x' || !isxdigit((unsigned char)reader->at[2]))
        return false;
    size_t length = 2 + strspn(reader->at + 2, "0123456789abcdefABCDEF");
    reader_spell(reader, reader->at, length);
    reader->at += length;
    return true;
}

bool reading_amount(Reader *reader) {
    bool is_free = reader->at == reader->text || strchr(" \n([{\"=:<>~,", reader->at[-1]);
    Amount amount;
    if (!parse_amount(reader->at, is_free, &amount))
        return false;
    if (read_hexadecimal(reader) || read_phone_number(reader) || read_dotted(reader) ||
        read_fraction(reader, &amount) || read_ordinal_or_decade(reader, &amount) || read_height(reader, &amount))
        return true;
    Amount last;
    if (!parse_range_end(&amount, &last)) {
        say_with_unit(reader, amount, is_year(reader, &amount, amount.end));
        return true;
    }
    if (is_two_part_name(reader, &amount, &last)) {
        say_value(reader, &amount);
        reader->at = last.digits;
        return true;
    }
    bool as_years = is_year(reader, &amount, last.end) && last.whole <= LAST_YEAR;
    say_number_or_year(reader, &amount, as_years);
    reader_say(reader, "to");
    if (amount.currency && !last.currency)
        last.currency = amount.currency;
    if (last.currency || as_years || last.length == 0)
        say_with_unit(reader, last, as_years);
    else
        reader->at = last.digits;
    return true;
}
