#include "param/sweep.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "image/color/color.h"
#include "param/value_formula.h"

#include <stdio.h>
#include <string.h>

// Where one number is too few, a lone one takes the rest from the last key: 0..360,20 is 0,20..360,20.
static bool parse_key(const Option *option, const char *key, const char *later_keys, OptionValue *value, Error *error) {
    for (const char *dots; (dots = strstr(later_keys, ".."));)
        later_keys = dots + 2;
    const char *rest = strchr(later_keys, ',');
    char whole[VALUE_DESCRIPTION_SIZE];
    if (option->fewest > 1 && rest && !strchr(key, ',') &&
        snprintf(whole, sizeof whole, "%s%.*s", key, (int)strcspn(rest, "@"), rest) < (int)sizeof whole)
        key = whole;
    return value_parse(option, key, value, error);
}

static bool parse_signal(Sweep *sweep, const Option *option, char *text, Error *error) {
    char *argument = strchr(text, ':');
    if (argument)
        *argument++ = 0;
    const char *name = text_trim(text);
    const SignalRow *signal = signal_find(name);
    if (!signal || signal->is_unbounded || (argument && signal->argument == SIGNAL_PLAIN)) {
        char names[VALUE_DESCRIPTION_SIZE];
        signal_list_followers(names, sizeof names);
        return FAIL_USAGE(error, "--%s: unknown signal '%.40s%s'; after ~ write %s", option->name, name,
                          argument ? ":" : "", names);
    }
    SignalUse *use = &sweep->follower;
    *use = (SignalUse){signal, signal->least, argument ? text_trim(argument) : ""};
    sweep->kind = SWEEP_BY_SIGNAL;
    sweep->needs = signal->needs;
    bool has_number =
        text_to_number(use->text, &use->number) && use->number >= signal->least && use->number <= signal->most;
    if ((signal->argument == SIGNAL_TAKES_NUMBER && !has_number && (argument || !signal->is_optional)) ||
        (signal->argument == SIGNAL_TAKES_TEXT && !signal_takes_text(use->text)))
        return FAIL_USAGE(error, "--%s: %s needs %s, as %s:%s", option->name, name, signal->wanted, name,
                          signal->placeholder);
    return true;
}

// Cuts the time off a key.
static bool parse_time(Sweep *sweep, const Option *option, char *key, int index, Error *error) {
    char *at = strchr(key, '@');
    if (!at)
        return FAIL_USAGE(error, "--%s: give every key a time, or none; '%.40s' has no @TIME", option->name, key);
    *at++ = 0;
    if (!text_to_seconds(text_trim(at), &sweep->times[index]))
        return FAIL_USAGE(error, "--%s: after @ write a time such as 2.5, 1:30 or 1:02:03.5, not '%.40s'", option->name,
                          at);
    if (index > 0 && sweep->times[index] < sweep->times[index - 1])
        return FAIL_USAGE(error, "--%s: the keys are out of order: %g s follows %g s; list them from first to last",
                          option->name, sweep->times[index], sweep->times[index - 1]);
    return true;
}

// Cuts the signal off the text.
static bool parse_kind(Sweep *sweep, const Option *option, char *text, Error *error) {
    char *tilde = strchr(text, '~');
    if (tilde && strchr(text, '@'))
        return FAIL_USAGE(error, "--%s takes timed keys (@) or a follower (~), not both", option->name);
    if (tilde && sweep->count < 2)
        return FAIL_USAGE(error, "--%s: a follower moves between keys; write A..B%.40s", option->name, tilde);
    if (tilde) {
        *tilde = 0;
        return parse_signal(sweep, option, tilde + 1, error);
    }
    bool is_timed = strchr(text, '@');
    if (sweep->count > 1)
        sweep->needs = 1u << (is_timed ? NEED_TIME : NEED_COUNT);
    if (!is_timed)
        return true;
    sweep->kind = SWEEP_BY_TIME;
    sweep->times = memory_array((size_t)sweep->count, sizeof *sweep->times, error);
    return sweep->times;
}

static bool differ_by_whole_turns(const double *first, const double *last, int count) {
    for (int i = 0; i < count; i++)
        if (fabs(remainder(last[i] - first[i], 360)) > 1e-9)
            return false;
    return true;
}

static bool is_same_place(const Option *option, const OptionValue *first, const OptionValue *last) {
    if (option->unit == UNIT_DEGREES && option->type == OPTION_NUMBERS)
        return differ_by_whole_turns(first->numbers, last->numbers, value_number_count(option));
    if (option->unit == UNIT_DEGREES && option->type == OPTION_NUMBER_LIST)
        return differ_by_whole_turns(first->list.values, last->list.values, first->list.count);
    return memcmp(first, last, option->size) == 0;
}

static bool parse_keys(Sweep *sweep, const Option *option, char *text, Error *error) {
    for (int i = 0; i < sweep->count; i++) {
        char *dots = strstr(text, "..");
        if (dots)
            *dots = 0;
        if (sweep->times && !parse_time(sweep, option, text, i, error))
            return false;
        if (!parse_key(option, text_trim(text), dots ? dots + 2 : "", &sweep->keys[i], error))
            return false;
        if (option->choices && sweep->count > 1 && option_named_numbers(sweep->keys[i].numbers) != OPTION_UNSET)
            return FAIL_USAGE(error, "--%s takes a sweep of numbers, not of names", option->name);
        if (option->type == OPTION_NUMBER_LIST && sweep->keys[i].list.count != sweep->keys[0].list.count)
            return FAIL_USAGE(error, "--%s takes a sweep whose keys all have as many numbers", option->name);
        text = dots ? dots + 2 : text;
    }
    sweep->loops = is_same_place(option, &sweep->keys[0], &sweep->keys[sweep->count - 1]);
    return true;
}

static bool is_constant(const Formula *formula) {
    for (int i = 0; i < formula->step_count; i++)
        if (formula->steps[i].op != OP_CONSTANT)
            return false;
    return true;
}

// A constant formula leaves nothing but its key, and so is a plain value.
static bool parse_formula(Sweep *sweep, const Option *option, const char *text, Error *error) {
    sweep->kind = SWEEP_BY_FORMULA;
    sweep->formula = value_formula_compile(option, text, error);
    sweep->keys = sweep->formula ? memory_zeroed(1, sizeof *sweep->keys, error) : NULL;
    if (!sweep->keys)
        return false;
    double scratch[FORMULA_MAX_VALUE_STEPS];
    value_formula_run(sweep->formula, option, (SweepPoint){0}, sweep->keys);
    sweep->needs = sweep->formula->needs;
    sweep->loops = sweep_needs(sweep, NEED_COUNT) && formula_loops(sweep->formula, scratch);
    if (is_constant(sweep->formula)) {
        formula_free(sweep->formula);
        sweep->formula = NULL;
    }
    return true;
}

bool sweep_parse(Sweep *sweep, const Option *option, const char *text, Error *error) {
    *sweep = (Sweep){.count = 1};
    if (value_is_formula(option, text))
        return parse_formula(sweep, option, text, error);
    for (const char *at = text; value_can_sweep(option) && (at = strstr(at, "..")); at += 2)
        sweep->count++;
    if (sweep->count > SWEEP_MAX_KEYS)
        return FAIL_USAGE(error, "--%s takes a sweep of at most %d keys", option->name, SWEEP_MAX_KEYS);
    sweep->keys = memory_array((size_t)sweep->count, sizeof *sweep->keys, error);
    if (!sweep->keys)
        return false;
    if (!value_can_sweep(option))
        return value_parse(option, text, sweep->keys, error);
    sweep->text = strdup(text);
    if (!sweep->text)
        return FAIL(error, "out of memory");
    return parse_kind(sweep, option, sweep->text, error) && parse_keys(sweep, option, sweep->text, error);
}

void sweep_free(Sweep *sweep) {
    free(sweep->keys);
    free(sweep->times);
    free(sweep->text);
    formula_free(sweep->formula);
}

static void blend(const Option *option, OptionValue *value, const OptionValue *next, double t) {
    if (option->type == OPTION_INT)
        value->whole = (int)lround(lerp(value->whole, next->whole, t));
    if (option->type == OPTION_COLOR)
        value->color = color_mix(value->color, next->color, t);
    for (size_t i = 0; option->type == OPTION_NUMBERS && i < option->size / sizeof(double); i++)
        value->numbers[i] = lerp(value->numbers[i], next->numbers[i], t);
    for (int i = 0; option->type == OPTION_NUMBER_LIST && i < value->list.count; i++)
        value->list.values[i] = lerp(value->list.values[i], next->list.values[i], t);
}

static double place_in_time(const Sweep *sweep, double seconds) {
    static const double SLACK = 1e-7; // a frame's time is a sum of fractions
    int key = 0;
    while (key + 1 < sweep->count && sweep->times[key + 1] <= seconds + SLACK)
        key++;
    if (key + 1 == sweep->count || seconds <= sweep->times[key] + SLACK)
        return key;
    return key + (seconds - sweep->times[key]) / (sweep->times[key + 1] - sweep->times[key]);
}

// Counted in keys. Each option has its own seed, so that two do not drift together.
static double place_of(const Sweep *sweep, const Option *option, SweepPoint point) {
    if (sweep->kind == SWEEP_BY_TIME)
        return place_in_time(sweep, point.seconds);
    point.seed = random_key_of_text(point.seed, option->name);
    double position = sweep->kind == SWEEP_BY_SIGNAL ? signal_read(&sweep->follower, point) : point.position;
    return clamp(position, 0, 1) * (sweep->count - 1);
}

void sweep_apply(const Sweep *sweep, const Option *option, SweepPoint point, void *values) {
    double place = place_of(sweep, option, point);
    int key = (int)place;
    OptionValue value = sweep->keys[key];
    if (sweep->formula)
        value_formula_run(sweep->formula, option, point, &value);
    if (key + 1 < sweep->count)
        blend(option, &value, &sweep->keys[key + 1], point.eases ? smoothstep(place - key) : place - key);
    memcpy((char *)values + option->offset, &value, option->size);
}
