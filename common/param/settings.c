#include "param/settings.h"

#include "base/array.h"
#include "base/log.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

enum { SEED_TEXT_SIZE = 16, NAME_LIST_SIZE = 256 };

Setting *settings_find(const Settings *settings, const char *name) {
    for (int i = 0; i < settings->count; i++)
        if (text_same_name(settings->items[i].option->name, name))
            return (Setting *)&settings->items[i];
    return NULL;
}

Setting *settings_find_letter(const Settings *settings, int letter) {
    for (int i = 0; i < settings->count; i++)
        if (settings->items[i].option->letter == letter)
            return (Setting *)&settings->items[i];
    return NULL;
}

char settings_letter(const Settings *settings, const Setting *setting) {
    if (settings_find_letter(settings, setting->option->letter) != setting)
        return 0;
    return setting->option->letter;
}

static char *keep_string(Settings *settings, const char *text, Error *error) {
    char **slot = ARRAY_PUSH(settings->strings, settings->string_count, error);
    if (!slot)
        return NULL;
    *slot = strdup(text);
    if (!*slot)
        error_set(error, ERROR_FAILURE, "out of memory");
    return *slot;
}

// The seed is small enough to type again.
static bool draw_seed(char text[SEED_TEXT_SIZE], Error *error) {
    uint32_t seed;
    if (getrandom(&seed, sizeof seed, 0) != sizeof seed)
        return FAIL(error, "cannot draw a random seed");
    snprintf(text, SEED_TEXT_SIZE, "%" PRIu32, seed);
    return true;
}

static bool record_text(Setting *setting, const char *text, SettingLayer layer, Error *error) {
    if (layer > setting->layer || (setting->option->type != OPTION_TEXT_LIST && !setting->option->repeats))
        setting->text_count = 0;
    setting->layer = layer;
    const char **slot = ARRAY_PUSH(setting->texts, setting->text_count, error);
    if (!slot)
        return false;
    *slot = text;
    return true;
}

bool settings_set(Settings *settings, Setting *setting, const char *text, SettingLayer layer, Error *error) {
    bool wins = layer >= setting->layer;
    char drawn[SEED_TEXT_SIZE];
    if (setting->option->type == OPTION_SEED && text_same_name(text, "random")) {
        if (!draw_seed(drawn, error))
            return false;
        if (wins)
            log_note("seed %s", drawn);
        text = drawn;
    }
    const char *kept = keep_string(settings, text, error);
    if (!kept)
        return false;
    Sweep sweep;
    bool parsed = sweep_parse(&sweep, setting->option, kept, error);
    if (!parsed || !wins) {
        sweep_free(&sweep);
        return parsed;
    }
    sweep_free(&setting->sweep);
    setting->sweep = sweep;
    return record_text(setting, kept, layer, error);
}

static void drop_string(Settings *settings, const char *text) {
    for (int i = 0; i < settings->string_count; i++) {
        if (settings->strings[i] == text) {
            free(settings->strings[i]);
            settings->strings[i] = settings->strings[--settings->string_count];
            return;
        }
    }
}

bool settings_replace(Settings *settings, Setting *setting, const char *text, Error *error) {
    const char *old = setting->text_count == 1 ? setting->texts[0] : NULL;
    int kept = settings->string_count;
    bool ok = settings_set(settings, setting, text, LAYER_CHANGED, error);
    if (ok || settings->string_count > kept)
        drop_string(settings, ok ? old : settings->strings[kept]);
    return ok;
}

static bool is_on_paper(const Setting *setting) {
    return setting->option->type == OPTION_SIZE && setting->text_count > 0 && setting->sweep.keys[0].paper.width > 0;
}

bool settings_use_paper(const Settings *settings) {
    for (int i = 0; i < settings->count; i++)
        if (is_on_paper(&settings->items[i]))
            return true;
    return false;
}

static Size pixels_on_paper(const Settings *settings, const Setting *setting) {
    return paper_pixels(setting->sweep.keys[0].paper, settings->dpi > 0 ? settings->dpi : PAPER_USUAL_DPI);
}

static void store_value(const Settings *settings, const Setting *setting) {
    OptionValue value;
    if (setting->text_count == 0)
        value_unset(setting->option, &value);
    else if (setting->option->type == OPTION_TEXT_LIST)
        value.texts = (TextList){setting->text_count, setting->texts};
    else if (is_on_paper(setting))
        value.size = pixels_on_paper(settings, setting);
    else
        value = setting->sweep.keys[0];
    memcpy((char *)setting->values + setting->option->offset, &value, setting->option->size);
}

static void free_setting(Setting *setting) {
    sweep_free(&setting->sweep);
    free(setting->texts);
}

static bool add_option(Settings *settings, const Option *option, OptionGroup group, void *values, Error *error) {
    Setting setting = {.option = option, .group = group, .values = values};
    if (option->initial && !settings_set(settings, &setting, option->initial, LAYER_DEFAULT, error)) {
        free_setting(&setting);
        return false;
    }
    store_value(settings, &setting);
    assert(settings->count < OPTION_MAX_ROWS);
    if (settings_find(settings, option->name))
        free_setting(&setting);
    else
        settings->items[settings->count++] = setting;
    return true;
}

bool settings_add(Settings *settings, const Option *options, OptionGroup group, void *values, Error *error) {
    for (const Option *option = options; option && option->name; option++)
        if (!add_option(settings, option, group, values, error))
            return false;
    return true;
}

static bool add_preset_option(Settings *settings, Error *error) {
    const Command *command = settings->command;
    for (int i = 0; command->presets[i].name; i++) {
        assert(i < SETTINGS_MAX_PRESETS - 1);
        settings->preset_names[i] = command->presets[i].name;
    }
    settings->preset_option = (Option){"preset",
                                       OPTION_AT(Settings, preset),
                                       "NAME",
                                       "a set of the options below",
                                       .initial = command->initial_preset,
                                       .choices = settings->preset_names};
    return add_option(settings, &settings->preset_option, GROUP_EFFECT, settings, error);
}

bool settings_begin(Settings *settings, const Command *command, void *params, Error *error) {
    *settings = (Settings){.command = command};
    if (command->presets && !add_preset_option(settings, error))
        return false;
    return settings_add(settings, command->options, GROUP_EFFECT, params, error);
}

void settings_free(Settings *settings) {
    for (int i = 0; i < settings->count; i++)
        free_setting(&settings->items[i]);
    for (int i = 0; i < settings->string_count; i++)
        free(settings->strings[i]);
    free(settings->strings);
}

static bool is_excluded_by_user(const Settings *settings, const Option *option) {
    for (int i = 0; option->excludes && i < settings->count; i++)
        if (setting_is_typed(&settings->items[i]) && text_lists(option->excludes, settings->items[i].option->name))
            return true;
    return false;
}

static bool apply_preset(Settings *settings, const Setting *chosen, Error *error) {
    SettingLayer layer = chosen->layer >= LAYER_COMMAND_LINE ? LAYER_PRESET : LAYER_CONFIG_PRESET;
    char *cursor = keep_string(settings, settings->command->presets[chosen->sweep.keys[0].whole].options, error);
    if (!cursor)
        return false;
    for (char *value; (value = text_next_word(&cursor, " "));) {
        Setting *setting = settings_find(settings, text_next_word(&value, "="));
        assert(setting);
        if (is_excluded_by_user(settings, setting->option))
            continue;
        if (!settings_set(settings, setting, *value ? value : "yes", layer, error))
            return false;
    }
    return true;
}

static bool is_bare(const Settings *settings) {
    for (int i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        if (setting->group == GROUP_EFFECT && setting_is_typed(setting) &&
            setting->option != settings->command->options)
            return false;
    }
    return true;
}

bool settings_finish(Settings *settings, Error *error) {
    Setting *preset = settings->command->presets ? &settings->items[0] : NULL;
    const char *bare = settings->command->bare_preset;
    if (preset && bare && is_bare(settings) && !settings_set(settings, preset, bare, LAYER_DEFAULT, error))
        return false;
    if (preset && preset->text_count > 0 && !apply_preset(settings, preset, error))
        return false;
    for (int i = 0; i < settings->count; i++)
        store_value(settings, &settings->items[i]);
    return true;
}

bool settings_check_paper(const Settings *settings, Error *error) {
    for (int i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        Size size = is_on_paper(setting) ? pixels_on_paper(settings, setting) : (Size){0};
        if (size.width > 0 && max_int(size.width, size.height) > setting->option->max)
            return FAIL(error, "--%s is %dx%d at this --dpi, over the limit of %.0f pixels a side",
                        setting->option->name, size.width, size.height, setting->option->max);
    }
    return true;
}

bool setting_is_given(const Setting *setting) {
    return setting->layer > LAYER_DEFAULT && (setting->option->type != OPTION_FLAG || setting->sweep.keys[0].flag);
}

bool settings_check_exclusions(const Settings *settings, Error *error) {
    for (int i = 0; i < settings->count; i++) {
        const Option *option = settings->items[i].option;
        if (!option->excludes || !setting_is_given(&settings->items[i]))
            continue;
        char names[NAME_LIST_SIZE];
        char *cursor = names;
        snprintf(names, sizeof names, "%s", option->excludes);
        for (const char *name; (name = text_next_word(&cursor, " "));) {
            const Setting *other = settings_find(settings, name);
            if (other && setting_is_given(other))
                return FAIL_USAGE(error, "--%s and --%s cannot be used together", option->name, name);
        }
    }
    return true;
}

void settings_describe(const Settings *settings, OptionStates *states) {
    *states = (OptionStates){.rows = settings->command->options};
    for (int row = 0; states->rows[row].name; row++) {
        const Setting *setting = settings_find(settings, states->rows[row].name);
        states->given[row] = setting_is_given(setting);
        states->typed[row] = setting_is_typed(setting);
        states->swept[row] = sweep_moves(&setting->sweep);
    }
}

const Option *settings_first_sweep(const Settings *settings) {
    for (int i = 0; i < settings->count; i++)
        if (sweep_moves(&settings->items[i].sweep))
            return settings->items[i].option;
    return NULL;
}

bool settings_have_timed_sweep(const Settings *settings) {
    return settings_needing(settings, NEED_TIME);
}

const Option *settings_needing(const Settings *settings, Need need) {
    for (int i = 0; i < settings->count; i++)
        if (sweep_needs(&settings->items[i].sweep, need))
            return settings->items[i].option;
    return NULL;
}

bool settings_copy_typed(Settings *to, const Settings *from, const char *except, Error *error) {
    for (int i = 0; i < from->count; i++) {
        const Setting *given = &from->items[i];
        Setting *setting = settings_find(to, given->option->name);
        if (!setting || !setting_is_typed(given) || text_lists(except, given->option->name))
            continue;
        for (int n = 0; n < given->text_count; n++)
            if (!settings_set(to, setting, given->texts[n], given->layer, error))
                return false;
    }
    return true;
}

double settings_position(const Settings *settings, int index, int count) {
    bool reaches_end = false;
    for (int i = 0; i < settings->count; i++)
        reaches_end |= sweep_reaches_end(&settings->items[i].sweep);
    return sweep_position(index, count, reaches_end);
}

void settings_sweep(const Settings *settings, OptionGroup group, SweepPoint point, void *values) {
    for (int i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        if (setting->group == group && sweep_moves(&setting->sweep))
            sweep_apply(&setting->sweep, setting->option, point, values);
    }
}

// Sweeps by frames move together. Each of the others moves alone, so its keys are tried with the rest at their first.
static void move_to_key(const Settings *settings, const Setting *setting, int key, void *values) {
    if (setting->sweep.kind == SWEEP_BY_FRAMES)
        settings_sweep(settings, GROUP_EFFECT, (SweepPoint){.position = (double)key / (setting->sweep.count - 1)},
                       values);
    else if (setting->group == GROUP_EFFECT)
        memcpy((char *)values + setting->option->offset, &setting->sweep.keys[key], setting->option->size);
}

bool settings_check_keys(const Settings *settings, const OptionStates *states, const void *params, Error *error) {
    const Command *command = settings->command;
    if (!command->check)
        return true;
    void *moved = memory_array(1, command->params_size, error);
    if (!moved)
        return false;
    bool ok = command->check(params, states, error);
    for (int i = 0; i < settings->count; i++) {
        for (int key = 1; ok && key < settings->items[i].sweep.count; key++) {
            memcpy(moved, params, command->params_size);
            move_to_key(settings, &settings->items[i], key, moved);
            ok = command->check(moved, states, error);
        }
    }
    free(moved);
    return ok;
}
