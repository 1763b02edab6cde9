#include "cli/sweep.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "image/color.h"

#include <stdio.h>
#include <string.h>

// Where one number is too few, a lone one takes the rest from the last key: 0..360,20 is 0,20..360,20.
static bool parse_key(const Option *option, const char *key, const char *later_keys, OptionValue *value, Error *error) {
    for (const char *dots; (dots = strstr(later_keys, ".."));)
        later_keys = dots + 2;
    const char *rest = strchr(later_keys, ',');
    char whole[VALUE_DESCRIPTION_SIZE];
    if (option->fewest > 1 && rest && !strchr(key, ',') &&
        snprintf(whole, sizeof whole, "%s%s", key, rest) < (int)sizeof whole)
        key = whole;
    return value_parse(option, key, value, error);
}

static bool parse_keys(Sweep *sweep, const Option *option, char *text, Error *error) {
    for (int i = 0; i < sweep->count; i++) {
        char *dots = strstr(text, "..");
        if (dots)
            *dots = 0;
        if (!parse_key(option, text_trim(text), dots ? dots + 2 : "", &sweep->keys[i], error))
            return false;
        if (option->type == OPTION_NUMBER_LIST && sweep->keys[i].list.count != sweep->keys[0].list.count)
            return FAIL_USAGE(error, "--%s takes a sweep whose keys all have as many numbers", option->name);
        text = dots ? dots + 2 : text;
    }
    return true;
}

bool sweep_parse(Sweep *sweep, const Option *option, const char *text, Error *error) {
    *sweep = (Sweep){.count = 1};
    for (const char *at = text; value_can_sweep(option) && (at = strstr(at, "..")); at += 2)
        sweep->count++;
    if (sweep->count > SWEEP_MAX_KEYS)
        return FAIL_USAGE(error, "--%s takes a sweep of at most %d keys", option->name, SWEEP_MAX_KEYS);
    sweep->keys = memory_array((size_t)sweep->count, sizeof *sweep->keys, error);
    if (!sweep->keys)
        return false;
    if (!value_can_sweep(option))
        return value_parse(option, text, sweep->keys, error);
    char *copy = strdup(text);
    if (!copy)
        return FAIL(error, "out of memory");
    bool ok = parse_keys(sweep, option, copy, error);
    free(copy);
    return ok;
}

bool sweep_is_loop(const Sweep *sweep, const Option *option) {
    return memcmp(&sweep->keys[0], &sweep->keys[sweep->count - 1], option->size) == 0;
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

void sweep_apply(const Sweep *sweep, const Option *option, SweepPoint point, void *values) {
    double place = clamp(point.position, 0, 1) * (sweep->count - 1);
    int key = (int)place;
    OptionValue value = sweep->keys[key];
    if (key + 1 < sweep->count)
        blend(option, &value, &sweep->keys[key + 1], point.eases ? smoothstep(place - key) : place - key);
    memcpy((char *)values + option->offset, &value, option->size);
}
