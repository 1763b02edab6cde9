#include "app/compare/values.h"

#include "base/maths.h"
#include "image/color/color.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_STEPS = 6, MOST_WHOLE_STEPS = 16, WIDEST_OWN_RANGE = 1000 };

static bool add_value(ComparedValues *values, const char *text, size_t length, Error *error) {
    if (values->count == COMPARED_MAX_VALUES || length >= COMPARED_VALUE_SIZE)
        return FAIL_USAGE(error, "--compare takes at most %d values of %d bytes", COMPARED_MAX_VALUES,
                          COMPARED_VALUE_SIZE - 1);
    snprintf(values->items[values->count++], COMPARED_VALUE_SIZE, "%.*s", (int)length, text);
    return true;
}

static bool add_names(ComparedValues *values, const char *const *names, Error *error) {
    for (; *names; names++)
        if (!add_value(values, *names, strlen(*names), error))
            return false;
    return true;
}

// Semicolons part values that have commas of their own. An option of N numbers also takes them N at a time.
static bool add_listed(ComparedValues *values, const Option *option, const char *text, Error *error) {
    const char *mark = strchr(text, ';') ? ";" : ",";
    int parts = *mark == ',' && option->type == OPTION_NUMBERS ? value_number_count(option) : 1;
    for (;;) {
        size_t length = strcspn(text, mark);
        for (int i = 1; i < parts && text[length]; i++)
            length += 1 + strcspn(text + length + 1, mark);
        if (!add_value(values, text, length, error))
            return false;
        if (!text[length])
            return true;
        text += length + 1;
    }
}

static bool add_formatted(ComparedValues *values, const Option *option, const OptionValue *value, Error *error) {
    char text[COMPARED_VALUE_SIZE] = "";
    bool is_list = option->type == OPTION_NUMBER_LIST;
    int count = is_list ? value->list.count : value_number_count(option);
    if (option->type == OPTION_INT)
        snprintf(text, sizeof text, "%d", value->whole);
    else if (option->type == OPTION_COLOR)
        color_format(value->color, text);
    for (int i = 0; (is_list || option->type == OPTION_NUMBERS) && i < count; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%.6g", i ? "," : "",
                 is_list ? value->list.values[i] : value->numbers[i]);
    return add_value(values, text, strlen(text), error);
}

// Even an option that takes no sweep has a range of values to compare.
static bool add_range(ComparedValues *values, const Option *option, const char *text, Error *error) {
    Option swept = *option;
    swept.fixed = false;
    swept.offset = 0;
    if (option->type == OPTION_SEED)
        swept = (Option){option->name, OPTION_INT, 0, sizeof(int), .max = INT_MAX};
    if (!value_can_sweep(&swept))
        return FAIL_USAGE(error, "--compare: --%s takes no range; list its values, as A,B,C", option->name);
    Sweep sweep;
    bool ok = sweep_parse(&sweep, &swept, text, error);
    sweep.kind = SWEEP_BY_FRAMES;
    int steps = max_int(USUAL_STEPS, sweep.count);
    if (ok && swept.type == OPTION_INT && sweep.count == 2 &&
        llabs((long long)sweep.keys[1].whole - sweep.keys[0].whole) < MOST_WHOLE_STEPS)
        steps = abs(sweep.keys[1].whole - sweep.keys[0].whole) + 1;
    for (int i = 0; ok && i < steps; i++) {
        OptionValue value;
        sweep_apply(&sweep, &swept, (SweepPoint){.position = (double)i / max_int(steps - 1, 1)}, &value);
        ok = add_formatted(values, &swept, &value, error);
    }
    sweep_free(&sweep);
    return ok;
}

bool compared_values_list(ComparedValues *values, const Option *option, const char *text, Error *error) {
    values->count = 0;
    if (text && strstr(text, "..") && !value_is_text(option))
        return add_range(values, option, text, error);
    if (text)
        return add_listed(values, option, text, error);
    if (option->choices)
        return add_names(values, option->choices, error);
    if (option->type == OPTION_FLAG)
        return add_listed(values, option, "no,yes", error);
    if (option->type == OPTION_SEED)
        return add_range(values, option, "1..9", error);
    bool is_number = option->type == OPTION_INT || (option->type == OPTION_NUMBERS && value_number_count(option) == 1);
    if (!is_number || option->max - option->min > WIDEST_OWN_RANGE)
        return FAIL_USAGE(error, "--compare: say which values to draw, as %s=A..B or %s=A,B,C", option->name,
                          option->name);
    char range[COMPARED_VALUE_SIZE];
    snprintf(range, sizeof range, "%.10g..%.10g", option->min, option->max);
    return add_range(values, option, range, error);
}
