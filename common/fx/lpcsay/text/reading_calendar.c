#include "fx/lpcsay/text/reading_calendar.h"

#include "base/memory.h"
#include "fx/lpcsay/text/reading_units.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MONTHS = 12, MOST_DAYS = 31 };

static const char *const month_names[] = {"January", "February", "March",     "April",   "May",      "June",
                                          "July",    "August",   "September", "October", "November", "December"};

// Reads a number of `fewest` to `most` digits; -1 if there is none.
static int take_digits(const char **at, size_t fewest, size_t most) {
    size_t count = reader_count_digits(*at);
    if (count < fewest || count > most)
        return -1;
    *at += count;
    return (int)strtol(*at - count, NULL, 10);
}

// 1 to 12, or 0. In lower case, may and march are verbs.
static int take_month(const char **at) {
    size_t length = reader_count_letters(*at);
    if (length < 3 || (**at == 'm' && length <= 5))
        return 0;
    for (int i = 0; i < MONTHS; i++) {
        bool is_whole = length == strlen(month_names[i]);
        bool is_short = length == 3 || (length == 4 && i == 8);
        if ((is_whole || is_short) && strncasecmp(*at, month_names[i], length) == 0) {
            *at += length;
            if (!is_whole && (*at)[0] == '.' && (*at)[1] == ' ')
                ++*at;
            return i + 1;
        }
    }
    return 0;
}

// 1 to 31, or 0.
static int take_day(const char **at) {
    const char *end = *at;
    int day = take_digits(&end, 1, 2);
    if (reader_count_letters(end) == 2 && strchr("snrt", tolower((unsigned char)*end)))
        end += 2;
    bool runs_on = isalpha((unsigned char)*end) || (*end && strchr(":.,", *end) && isdigit((unsigned char)end[1]));
    if (day < 1 || day > MOST_DAYS || runs_on || reading_has_unit(end))
        return 0;
    *at = end;
    return day;
}

static void say_any_year(Reader *reader) {
    const char *at = reader->at;
    bool has_comma = reader_skip(&at, ",");
    int year = reader_skip(&at, " ") ? take_digits(&at, 4, 4) : -1;
    if (year < 0 || reading_has_unit(at))
        return;
    if (has_comma)
        reader_copy(reader, ",", 1);
    reader_say_year(reader, year);
    reader->at = at;
}

static bool read_month_first(Reader *reader) {
    const char *at = reader->at;
    int month = take_month(&at);
    if (!month || at[0] != ' ' || !isdigit((unsigned char)at[1]))
        return false;
    const char *after_day = at + 1;
    int day = take_day(&after_day);
    reader_say(reader, month_names[month - 1]);
    reader->at = day ? after_day : at;
    if (day)
        reader_say_ordinal(reader, day);
    after_day = reader->at;
    if (day && reader_skip_dash(&after_day) && (day = take_day(&after_day))) {
        reader_say(reader, "to");
        reader_say_ordinal(reader, day);
        reader->at = after_day;
    }
    say_any_year(reader);
    return true;
}

static bool read_day_first(Reader *reader) {
    const char *at = reader->at;
    int day = take_day(&at);
    int month = day && reader_skip(&at, " ") ? take_month(&at) : 0;
    if (!month)
        return false;
    if (!reader_follows(reader, reader->at, "the"))
        reader_say(reader, "the");
    reader_say_ordinal(reader, day);
    reader_say(reader, "of");
    reader_say(reader, month_names[month - 1]);
    reader->at = at;
    say_any_year(reader);
    return true;
}

static bool read_numeric_date(Reader *reader) {
    const char *at = reader->at;
    int parts[3];
    size_t lengths[3];
    char mark = at[reader_count_digits(at)];
    if (!mark || !strchr("-/.", mark))
        return false;
    for (int i = 0; i < 3; i++) {
        lengths[i] = reader_count_digits(at);
        parts[i] = take_digits(&at, 1, 4);
        if (parts[i] < 0 || (i < 2 && *at++ != mark))
            return false;
    }
    bool year_is_first = lengths[0] == 4;
    bool has_year = year_is_first || lengths[2] == 4 || (lengths[2] == 2 && mark == '/');
    bool day_is_first = !year_is_first && (mark == '.' || parts[0] > MONTHS);
    int year = parts[year_is_first ? 0 : 2];
    int month = parts[year_is_first || day_is_first ? 1 : 0];
    int day = year_is_first ? parts[2] : parts[!day_is_first];
    if (!has_year || month < 1 || month > MONTHS || day < 1 || day > MOST_DAYS)
        return false;
    reader_say(reader, month_names[month - 1]);
    reader_say_ordinal(reader, day);
    reader_copy(reader, ",", 1);
    if (year < 10)
        reader_say(reader, "oh");
    reader_say_year(reader, year);
    reader->at = at;
    return true;
}

bool reading_date(Reader *reader) {
    return read_month_first(reader) || read_numeric_date(reader) || read_day_first(reader);
}

// 'A', 'P' or 0. The last stop of "p.m." stays if it may end the sentence.
static char take_half_of_day(const char **at) {
    const char *end = *at + (**at == ' ');
    char half = (char)toupper((unsigned char)*end);
    if (half != 'A' && half != 'P')
        return 0;
    end++;
    bool is_dotted = reader_skip(&end, ".");
    if (toupper((unsigned char)*end) != 'M' || isalnum((unsigned char)end[1]))
        return 0;
    end++;
    if (is_dotted && end[0] == '.' && end[1] == ' ' && islower((unsigned char)end[2]))
        end++;
    *at = end;
    return half;
}

static void say_clock(Reader *reader, int hour, int minute, char half) {
    reader_say_number(reader, hour);
    if (minute > 0 && minute < 10)
        reader_say(reader, "oh");
    if (minute > 0)
        reader_say_number(reader, minute);
    else if (!half)
        reader_say(reader, hour >= 1 && hour <= 12 ? "o'clock" : "hundred");
}

bool reading_time(Reader *reader) {
    const char *at = reader->at;
    int hour = take_digits(&at, 1, 2);
    if (hour < 0 || hour > 24)
        return false;
    char mark = *at;
    bool has_minutes = (mark == ':' || mark == '.') && reader_count_digits(at + 1) == 2;
    at += has_minutes;
    int minute = has_minutes ? take_digits(&at, 2, 2) : 0;
    bool has_seconds = has_minutes && *at == ':' && reader_count_digits(at + 1) == 2;
    at += has_seconds;
    int second = has_seconds ? take_digits(&at, 2, 2) : 0;
    char half = take_half_of_day(&at);
    if (minute >= 60 || !(half || (has_minutes && mark == ':')))
        return false;
    say_clock(reader, hour, minute, half);
    if (second > 0) {
        reader_say(reader, "and");
        reader_say_number(reader, second);
        reader_say(reader, second == 1 ? "second" : "seconds");
    }
    if (half)
        reader_spell(reader, (char[]){half, 'M'}, 2);
    reader->at = at;
    if (reader_skip_dash(&at) && isdigit((unsigned char)*at)) {
        reader_say(reader, "to");
        reader->at = at;
    }
    return true;
}
