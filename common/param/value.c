#include "param/value.h"

#include "base/text.h"
#include "image/frame.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool value_can_sweep(const Option *option) {
    return !option->fixed && ((option->type == OPTION_INT && !option->choices) || option->type == OPTION_NUMBERS ||
                              option->type == OPTION_NUMBER_LIST || option->type == OPTION_COLOR);
}

bool value_is_formula(const Option *option, const char *text) {
    return value_can_sweep(option) && strchr(text, '=');
}

// A size of a whole picture, not of a tile or a grid.
static bool takes_paper(const Option *option) {
    return option->type == OPTION_SIZE && option->unit == UNIT_PIXELS && option->max == FRAME_MAX_SIDE;
}

void value_describe(const Option *option, char text[VALUE_DESCRIPTION_SIZE]) {
    static const char *const phrases[] = {
        [OPTION_FLAG] = "yes or no",
        [OPTION_COLOR] = "a colour: #rgb, #rrggbb, #rrggbbaa or a CSS name",
        [OPTION_RECT] = "WxH+X+Y",
        [OPTION_RANGE] = "A:B, with A less than B",
        [OPTION_SEED] = "a whole number from 0, or 'random'",
        [OPTION_TEXT] = "text",
        [OPTION_ASSET] = "text",
        [OPTION_TEXT_LIST] = "text",
    };
    char what[VALUE_DESCRIPTION_SIZE - 160] = "a whole number";
    if (phrases[option->type]) {
        snprintf(text, VALUE_DESCRIPTION_SIZE, "%s", phrases[option->type]);
        return;
    }
    if (option->unit == UNIT_SECONDS && option->size <= sizeof(double)) {
        snprintf(text, VALUE_DESCRIPTION_SIZE, "a time such as 90, 1:30 or 1:02:03.5, from %.10g to %.10g seconds",
                 option->min, option->max);
        return;
    }
    if (option->choices) {
        text_join(what, sizeof what, option->choices, ", ");
        if (option->type == OPTION_NUMBERS)
            snprintf(text, VALUE_DESCRIPTION_SIZE, "X,Y from %.10g to %.10g, or %s", option->min, option->max, what);
        else
            snprintf(text, VALUE_DESCRIPTION_SIZE, "%s of %s", option->type == OPTION_SET ? "a list" : "one", what);
        return;
    }
    if (option->type == OPTION_NUMBERS && value_number_count(option) > 1)
        snprintf(what, sizeof what, "%d numbers parted by commas, each", value_number_count(option));
    else if (option->most > 0)
        snprintf(what, sizeof what, "%s: %d to %d numbers, each", option->value, option->fewest, option->most);
    else if (option->type == OPTION_SIZE)
        snprintf(what, sizeof what, "%s, each", option->value);
    else if (option->type != OPTION_INT)
        snprintf(what, sizeof what, "%s",
                 option->type == OPTION_NUMBERS ? "a number" : "numbers parted by commas, each");
    snprintf(text, VALUE_DESCRIPTION_SIZE, "%s from %.10g to %.10g%s", what, option->min, option->max,
             takes_paper(option)
                 ? "; WxH with mm, cm or in; or A0 to A6, letter, legal or tabloid, alone or with -landscape"
                 : "");
}

static bool in_range(const Option *option, const double *numbers, int count) {
    for (int i = 0; i < count; i++)
        if (numbers[i] < option->min || numbers[i] > option->max)
            return false;
    return count > 0;
}

static bool parse_flag(const char *text, bool *flag) {
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1", NULL};
    int index = text_find_name(words, text);
    *flag = index % 2 == 1;
    return index >= 0;
}

// Choices whose help shows "also 0 to N" may be given by position, which the row allows by setting .max.
static bool parse_whole(const Option *option, const char *text, int *whole) {
    if (option->choices) {
        *whole = text_find_name(option->choices, text);
        if (*whole >= 0 || option->max == 0)
            return *whole >= 0;
    }
    double number;
    if (!text_to_number(text, &number) || number != floor(number) || !in_range(option, &number, 1))
        return false;
    *whole = (int)number;
    return true;
}

static bool parse_set(const Option *option, const char *text, ChoiceSet *set) {
    char copy[VALUE_DESCRIPTION_SIZE], *cursor = copy;
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy)
        return false;
    set->bits = 0;
    for (const char *word; (word = text_next_word(&cursor, ", "));) {
        int index = text_find_name(option->choices, word);
        if (index < 0)
            return false;
        set->bits |= 1u << index;
    }
    return set->bits != 0;
}

// Reads digits and the spaces round them. Returns -1 if there are none, or too many.
static int take_digits(const char **text) {
    *text += strspn(*text, " ");
    if (!isdigit((unsigned char)**text))
        return -1;
    char *end;
    long number = strtol(*text, &end, 10);
    *text = end + strspn(end, " ");
    return number <= INT_MAX / 2 ? (int)number : -1;
}

static bool take_mark(const char **text, char mark) {
    bool found = tolower((unsigned char)**text) == mark;
    *text += found;
    return found;
}

// Reads digits, a mark and digits.
static bool take_pair(const char **text, char mark, int *first, int *second) {
    *first = take_digits(text);
    if (*first < 0 || !take_mark(text, mark))
        return false;
    *second = take_digits(text);
    return *second >= 0;
}

static bool parse_size(const Option *option, const char *text, Size *size) {
    if (!take_pair(&text, 'x', &size->width, &size->height) || *text)
        return false;
    return in_range(option, (double[]){size->width, size->height}, 2);
}

static bool parse_rect(const char *text, Rect *rect) {
    if (!take_pair(&text, 'x', &rect->width, &rect->height) || rect->width < 1 || rect->height < 1)
        return false;
    if (take_mark(&text, '+') && !take_pair(&text, '+', &rect->x, &rect->y))
        return false;
    return !*text;
}

static bool parse_list(const Option *option, const char *text, NumberList *list) {
    list->count = option_read_numbers(text, list->values, option->most > 0 ? option->most : OPTION_MAX_NUMBERS);
    return list->count >= option->fewest && in_range(option, list->values, list->count);
}

static bool parse_range(const char *text, Range *range) {
    range->from = *text == ':' ? 0 : take_digits(&text);
    if (range->from < 0 || !take_mark(&text, ':'))
        return false;
    range->to = *text ? take_digits(&text) : INT_MAX;
    return !*text && range->to > range->from;
}

static bool parse_seed(const char *text, uint64_t *seed) {
    char *end;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

static bool parse_value(const Option *option, const char *text, OptionValue *value) {
    switch (option->type) {
    case OPTION_FLAG:
        return parse_flag(text, &value->flag);
    case OPTION_INT:
        return parse_whole(option, text, &value->whole);
    case OPTION_NUMBERS:
        if (option->choices && text_find_name(option->choices, text) >= 0) {
            value->numbers[0] = INFINITY;
            value->numbers[1] = text_find_name(option->choices, text);
            return true;
        }
        if (option->unit == UNIT_SECONDS && option->size <= sizeof(double))
            return text_to_seconds(text, value->numbers) && in_range(option, value->numbers, 1);
        return option_read_numbers(text, value->numbers, value_number_count(option)) == value_number_count(option) &&
               in_range(option, value->numbers, value_number_count(option));
    case OPTION_NUMBER_LIST:
        return parse_list(option, text, &value->list);
    case OPTION_COLOR:
        return color_parse(text, &value->color);
    case OPTION_SET:
        return parse_set(option, text, &value->set);
    case OPTION_SIZE:
        if (takes_paper(option) && paper_parse(text, &value->paper))
            return true;
        return parse_size(option, text, &value->size);
    case OPTION_RECT:
        return parse_rect(text, &value->rect);
    case OPTION_RANGE:
        return parse_range(text, &value->range);
    case OPTION_SEED:
        return parse_seed(text, &value->seed);
    case OPTION_ASSET:
        value->input.name = text;
        return true;
    default:
        value->text = text;
        return true;
    }
}

// Whether there are more numbers than the option takes, as when 0.5 is written 0,5.
static bool has_decimal_comma(const Option *option, const char *text) {
    int commas = 0;
    for (const char *at = text; *at; at++)
        commas += *at == ',';
    return option->type == OPTION_NUMBERS && commas >= value_number_count(option) && !strchr(text, '.');
}

bool value_parse(const Option *option, const char *text, OptionValue *value, Error *error) {
    memset(value, 0, sizeof *value);
    if (parse_value(option, text, value))
        return true;
    char wanted[VALUE_DESCRIPTION_SIZE];
    value_describe(option, wanted);
    return FAIL_USAGE(error, "--%s takes %s, not '%.80s'%s", option->name, wanted, text,
                      has_decimal_comma(option, text) ? " (write a decimal point, not a decimal comma)" : "");
}

void value_unset(const Option *option, OptionValue *value) {
    memset(value, 0, sizeof *value);
    if (option->type == OPTION_INT)
        value->whole = OPTION_UNSET;
    for (int i = 0; option->type == OPTION_NUMBERS && i < value_number_count(option); i++)
        value->numbers[i] = NAN;
}
