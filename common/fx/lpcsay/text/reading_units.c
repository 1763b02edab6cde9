#include "fx/lpcsay/text/reading_units.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const char *symbol, *one;
    const char *many;     // NULL if that is `one` and an s
    const char *prefixes; // the letters that may come before it
} Unit;

// clang-format off
static const Unit units[] = {
    {"V", "volt", NULL, "umkKM"}, {"v", "volt", NULL, "mk"}, {"A", "amp", NULL, "numk"}, {"W", "watt", NULL, "umkKMG"},
    {"VDC", "volt D C", "volts D C"}, {"VAC", "volt A C", "volts A C"}, {"Wh", "watt hour", NULL, "mkKMG"},
    {"Ah", "amp hour", NULL, "m"}, {"Hz", "hertz", "hertz", "kKMG"}, {"Ω", "ohm", NULL, "mkKM"},
    {"ohm", "ohm", NULL, "kKM"}, {"°C", "degree Celsius", "degrees Celsius"}, {"C", "degree Celsius", "degrees Celsius"},
    {"°F", "degree Fahrenheit", "degrees Fahrenheit"}, {"F", "degree Fahrenheit", "degrees Fahrenheit"},
    {"° C", "degree Celsius", "degrees Celsius"}, {"° F", "degree Fahrenheit", "degrees Fahrenheit"},
    {"°N", "degree north", "degrees north"}, {"°S", "degree south", "degrees south"},
    {"°E", "degree east", "degrees east"}, {"°W", "degree west", "degrees west"}, {"°", "degree"},
    {"F", "farad", NULL, "pnum"}, {"uH", "micro henry", "micro henries"}, {"µH", "micro henry", "micro henries"},
    {"mH", "milli henry", "milli henries"}, {"%", "percent", "percent"}, {"¢", "cent"},
    {"s", "second", NULL, "num"}, {"sec", "second", NULL, "m"}, {"secs", "second"}, {"min", "minute"},
    {"mins", "minute"}, {"h", "hour"}, {"hr", "hour"}, {"hrs", "hour"}, {"yr", "year"}, {"yrs", "year"},
    {"m", "meter", NULL, "numck"}, {"g", "gram", NULL, "umk"}, {"L", "liter", NULL, "mc"}, {"l", "liter", NULL, "mc"},
    {"in", "inch", "inches"}, {"ft", "foot", "feet"}, {"yd", "yard"}, {"mi", "mile"}, {"lb", "pound"}, {"lbs", "pound"},
    {"oz", "ounce"}, {"gal", "gallon"}, {"tsp", "teaspoon"}, {"tbsp", "tablespoon"},
    {"mph", "mile per hour", "miles per hour"}, {"kph", "kilometer per hour", "kilometers per hour"}, {"kt", "knot"},
    {"kts", "knot"}, {"rpm", "R P M", "R P M"}, {"psi", "P S I", "P S I"}, {"Pa", "pascal", NULL, "hkM"},
    {"mbar", "millibar"}, {"J", "joule", NULL, "mkM"}, {"N", "newton", NULL, "k"}, {"cal", "calorie", NULL, "k"},
    {"hp", "horsepower", "horsepower"}, {"dB", "decibel"}, {"dBm", "D B M", "D B M"}, {"lx", "lux", "lux"},
    {"ppm", "part per million", "parts per million"}, {"bpm", "beat per minute", "beats per minute"},
    {"fps", "frame per second", "frames per second"}, {"px", "pixel"}, {"KB", "kilobyte"}, {"kB", "kilobyte"},
    {"MB", "megabyte"}, {"GB", "gigabyte"}, {"TB", "terabyte"}, {"bps", "bit per second", "bits per second", "kKMG"},
};

static const struct {
    char letter;
    const char *word;
} prefixes[] = {
    {'p', "pico"}, {'n', "nano"}, {'u', "micro"}, {'m', "milli"}, {'c', "centi"}, {'h', "hecto"}, {'k', "kilo"},
    {'K', "kilo"}, {'M', "mega"}, {'G', "giga"},
};

static const Currency currencies[] = {
    {"$", "dollar", "dollars", "cent", "cents"}, {"US$", "dollar", "dollars", "cent", "cents"},
    {"USD", "dollar", "dollars", "cent", "cents"}, {"£", "pound", "pounds", "penny", "pence"},
    {"GBP", "pound", "pounds", "penny", "pence"}, {"€", "euro", "euros", "cent", "cents"},
    {"EUR", "euro", "euros", "cent", "cents"}, {"¥", "yen", "yen"}, {"JPY", "yen", "yen"}, {"₹", "rupee", "rupees"},
};
// clang-format on

const Currency *reading_currency(const char **at) {
    for (int i = 0; i < COUNT_OF(currencies); i++) {
        const char *end = *at;
        if (reader_skip(&end, currencies[i].symbol) &&
            !(isalpha((unsigned char)**at) && isalpha((unsigned char)*end))) {
            *at = end;
            return &currencies[i];
        }
    }
    return NULL;
}

typedef struct {
    const Unit *unit; // NULL if there is none
    const char *prefix, *end;
} UnitMatch;

static UnitMatch match_unit(const Unit *unit, const char *at, bool any_case) {
    size_t length = strlen(unit->symbol);
    bool is_match = (any_case ? strncasecmp : strncmp)(at, unit->symbol, length) == 0;
    if (!is_match || (isalpha((unsigned char)at[length - 1]) && isalnum((unsigned char)at[length])))
        return (UnitMatch){0};
    return (UnitMatch){unit, NULL, at + length};
}

static UnitMatch match_with_prefix(const Unit *unit, const char *at, bool any_case) {
    char letter = *at;
    if (reader_skip(&at, "µ"))
        letter = 'u';
    else if (letter)
        at++;
    if (!letter || !unit->prefixes)
        return (UnitMatch){0};
    // In capitals M is milli, unless only mega makes sense.
    if (any_case && strchr(unit->prefixes, tolower((unsigned char)letter)))
        letter = (char)tolower((unsigned char)letter);
    else if (any_case)
        letter = (char)toupper((unsigned char)letter);
    if (!strchr(unit->prefixes, letter))
        return (UnitMatch){0};
    UnitMatch match = match_unit(unit, at, any_case);
    for (int i = 0; i < COUNT_OF(prefixes); i++)
        if (prefixes[i].letter == letter)
            match.prefix = prefixes[i].word;
    return match;
}

// A symbol in the wrong case, such as KG or mhz, counts unless it is one letter or an English word.
static UnitMatch find_unit(const char *at) {
    bool is_ambiguous = reader_count_letters(at) < 2 || (reader_count_letters(at) == 2 && !strncasecmp(at, "us", 2));
    for (int any_case = 0; any_case <= !is_ambiguous; any_case++)
        for (int i = 0; i < COUNT_OF(units); i++) {
            UnitMatch match = match_unit(&units[i], at, any_case);
            if (!match.unit)
                match = match_with_prefix(&units[i], at, any_case);
            if (match.unit)
                return match;
        }
    return (UnitMatch){0};
}

// After a space, some symbols are more likely words or labels: 5 in a row, 2 A DAY, seat 12 C.
static UnitMatch find_unit_after_number(const char *at) {
    bool is_spaced = reader_skip(&at, " ");
    UnitMatch match = find_unit(at);
    if (!match.unit || !is_spaced)
        return match;
    char next[READER_WORD_SIZE];
    reader_word_after(match.end, next);
    bool is_word = strcmp(match.unit->symbol, "in") == 0 ? *match.end == ' ' || *match.end == '-'
                                                         : *at == 'A' && !match.prefix && isupper((unsigned char)*next);
    return is_word || *at == 'v' || *match.end == '\'' ? (UnitMatch){0} : match;
}

bool reading_has_unit(const char *at) {
    return find_unit_after_number(at).unit;
}

// The dictionary has the common compounds. The others are clearer as two words.
static void say_unit(Reader *reader, UnitMatch match, bool is_one) {
    const char *name = is_one || !match.unit->many ? match.unit->one : match.unit->many;
    reader->at = match.end;
    bool is_squared = reader_skip(&reader->at, "²");
    bool is_time = strcmp(name, "second") == 0;
    if (is_squared && !is_time)
        reader_say(reader, "square");
    if (reader_skip(&reader->at, "³"))
        reader_say(reader, "cubic");
    if (match.prefix)
        reader_say(reader, match.prefix);
    if (match.prefix && !strchr("afjop", *name))
        reader_copy(reader, name, strlen(name));
    else
        reader_say(reader, name);
    if (!is_one && !match.unit->many)
        reader_copy(reader, "s", 1);
    if (is_squared && is_time)
        reader_say(reader, "squared");
}

bool reading_unit(Reader *reader, bool is_one) {
    UnitMatch match = find_unit_after_number(reader->at);
    if (!match.unit)
        return false;
    say_unit(reader, match, is_one);
    while (*reader->at == '/' && (match = find_unit(reader->at + 1)).unit) {
        reader_say(reader, "per");
        say_unit(reader, match, true);
    }
    return true;
}
