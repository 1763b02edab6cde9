#include "param/sweep.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "image/color/color.h"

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
    static const char *const names[] = {"level", "bass", "mid", "treble", "beat", NULL};
    static const double MOST_HERTZ = 1000;
    char *colon = strchr(text, ':');
    if (colon)
        *colon = 0;
    const char *name = text_trim(text);
    int signal = text_find_name(names, name);
    if (signal >= 0 && !colon) {
        sweep->kind = SWEEP_BY_MUSIC;
        sweep->signal = (MusicSignal)signal;
        return true;
    }
    if (!text_same_name(name, "sine") && !text_same_name(name, "random"))
        return FAIL_USAGE(
            error, "--%s: unknown signal '%.40s%s'; after ~ write level, bass, mid, treble, beat, sine:HZ or random:HZ",
            option->name, name, colon ? ":" : "");
    sweep->kind = text_same_name(name, "sine") ? SWEEP_BY_SINE : SWEEP_BY_CHANCE;
    if (!colon || !text_to_number(colon + 1, &sweep->hertz) || sweep->hertz <= 0 || sweep->hertz > MOST_HERTZ)
        return FAIL_USAGE(error, "--%s: %s needs a rate above 0 and up to %g Hz, such as %s:0.5", option->name, name,
                          MOST_HERTZ, name);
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
    if (!strchr(text, '@'))
        return true;
    sweep->kind = SWEEP_BY_TIME;
    sweep->times = memory_array((size_t)sweep->count, sizeof *sweep->times, error);
    return sweep->times;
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
    bool ok = parse_kind(sweep, option, copy, error) && parse_keys(sweep, option, copy, error);
    free(copy);
    return ok;
}

void sweep_free(Sweep *sweep) {
    free(sweep->keys);
    free(sweep->times);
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

static double place_in_time(const Sweep *sweep, double seconds) {
    static const double SLACK = 1e-7; // a frame's time is a sum of fractions
    int key = 0;
    while (key + 1 < sweep->count && sweep->times[key + 1] <= seconds + SLACK)
        key++;
    if (key + 1 == sweep->count || seconds <= sweep->times[key] + SLACK)
        return key;
    return key + (seconds - sweep->times[key]) / (sweep->times[key + 1] - sweep->times[key]);
}

// Glides between random points. Each option has its own.
static double drift(const Option *option, uint64_t seed, double cycles) {
    seed = random_key_of_text(seed, option->name);
    Random before = random_stream(seed, (uint64_t)cycles);
    Random after = random_stream(seed, (uint64_t)cycles + 1);
    return lerp(random_unit(&before), random_unit(&after), smoothstep(cycles - floor(cycles)));
}

// Counted in keys.
static double place_of(const Sweep *sweep, const Option *option, SweepPoint point) {
    double position = point.position;
    if (sweep->kind == SWEEP_BY_TIME)
        return place_in_time(sweep, point.seconds);
    if (sweep->kind == SWEEP_BY_MUSIC)
        position = point.music.signals[sweep->signal];
    if (sweep->kind == SWEEP_BY_SINE)
        position = (1 - cos(TAU * sweep->hertz * point.seconds)) / 2;
    if (sweep->kind == SWEEP_BY_CHANCE)
        position = drift(option, point.seed, sweep->hertz * point.seconds);
    return clamp(position, 0, 1) * (sweep->count - 1);
}

void sweep_apply(const Sweep *sweep, const Option *option, SweepPoint point, void *values) {
    double place = place_of(sweep, option, point);
    int key = (int)place;
    OptionValue value = sweep->keys[key];
    if (key + 1 < sweep->count)
        blend(option, &value, &sweep->keys[key + 1], point.eases ? smoothstep(place - key) : place - key);
    memcpy((char *)values + option->offset, &value, option->size);
}
