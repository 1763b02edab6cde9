#include "cli/arguments.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/text.h"
#include "cli/command_line.h"
#include "cli/completion.h"
#include "cli/config.h"
#include "cli/help.h"
#include "cli/report.h"
#include "io/sink.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

#define AT(field) OPTION_AT(CommonOptions, field)
static const Option common_options[] = {
    {"output", AT(output), "FILE", "write to FILE instead of standard output", .letter = 'o', .unsaved = true},
    {"out-dir", AT(out_dir), "DIR", "write one file for each input into DIR", .letter = 'd', .unsaved = true},
    {"recursive", AT(recursive), NULL, "with -d, descend into folders", .letter = 'r', .unsaved = true},
    {"update", AT(update), NULL, "with -d, skip outputs newer than their input", .letter = 'u', .unsaved = true},
    {"seed", AT(seed), "N|random", "seed for all that is random", .initial = "1", .letter = 's'},
    {"jobs", AT(jobs), "N", "threads (default: one for each processor)", .min = 1, .max = POOL_MAX_THREADS,
     .letter = 'j', .fixed = true, .unsaved = true},
    {"verbose", AT(verbose), NULL, "say what is being done", .letter = 'v', .unsaved = true},
    {"config", AT(config), "FILE", "read 'option = value' lines", .unsaved = true},
    {"print-config", AT(print_config), NULL, "write the options as a config file", .unsaved = true},
    {"completion", AT(completion), "SHELL", "write a completion script", .choices = completion_shells, .unsaved = true},
    {"list-options", AT(list_options), NULL, "write the option table as TSV", .unsaved = true},
    {"help", AT(help), NULL, "show this help", .letter = 'h', .unsaved = true},
    {"version", AT(version), NULL, "show the version", .letter = 'V', .unsaved = true},
    {0},
};

Setting *arguments_find(const Arguments *arguments, const char *name) {
    for (int i = 0; i < arguments->count; i++)
        if (text_same_name(arguments->settings[i].option->name, name))
            return (Setting *)&arguments->settings[i];
    return NULL;
}

static char *keep_string(Arguments *arguments, const char *text, Error *error) {
    char *copy = memory_array(strlen(text) + 1, 1, error);
    if (copy && buffer_append(&arguments->strings, &copy, sizeof copy, error))
        return memcpy(copy, text, strlen(text) + 1);
    free(copy);
    return NULL;
}

// The seed is small enough to type again.
static bool draw_seed(char *text, size_t size, Error *error) {
    uint32_t seed;
    if (getrandom(&seed, sizeof seed, 0) != sizeof seed)
        return FAIL(error, "cannot draw a random seed");
    snprintf(text, size, "%" PRIu32, seed);
    return true;
}

bool arguments_set(Arguments *arguments, Setting *setting, const char *text, Layer layer, Error *error) {
    char drawn[16];
    if (setting->option->type == OPTION_SEED && text_same_name(text, "random")) {
        if (!draw_seed(drawn, sizeof drawn, error))
            return false;
        if (layer >= setting->layer)
            report("seed %s", drawn);
        text = drawn;
    }
    Sweep sweep = {0};
    bool ok = (text = keep_string(arguments, text, error)) && sweep_parse(&sweep, setting->option, text, error);
    if (!ok || layer < setting->layer) {
        free(sweep.keys);
        return ok;
    }
    if (layer > setting->layer)
        setting->texts.size = 0;
    free(setting->sweep.keys);
    setting->sweep = sweep, setting->text = text, setting->layer = layer;
    return setting->option->type != OPTION_TEXT_LIST || buffer_append(&setting->texts, &text, sizeof text, error);
}

static void store(const Setting *setting, void *values) {
    OptionValue value;
    if (!setting->text)
        option_unset(setting->option, &value);
    else if (setting->option->type == OPTION_TEXT_LIST)
        value.texts = (TextList){(int)(setting->texts.size / sizeof(char *)), (const void *)setting->texts.data};
    else
        value = setting->sweep.keys[0];
    memcpy((char *)values + setting->option->offset, &value, setting->option->size);
}

static bool add_option(Arguments *arguments, const Option *option, OptionGroup group, void *values, Error *error) {
    Setting setting = {.option = option, .group = group};
    bool ok = !option->initial || arguments_set(arguments, &setting, option->initial, LAYER_DEFAULT, error);
    store(&setting, values);
    assert(arguments->count < ARGUMENTS_MAX_OPTIONS);
    if (arguments_find(arguments, option->name))
        free(setting.sweep.keys);
    else
        arguments->settings[arguments->count++] = setting;
    return ok;
}

static bool add_options(Arguments *arguments, const Option *options, OptionGroup group, void *values, Error *error) {
    for (; options && options->name; options++)
        if (!add_option(arguments, options, group, values, error))
            return false;
    return true;
}

static bool add_preset_option(Arguments *arguments, Error *error) {
    const Command *command = arguments->command;
    arguments->common.preset = OPTION_UNSET;
    if (!command->presets)
        return true;
    for (int i = 0; command->presets[i].name && i < ARGUMENTS_MAX_PRESETS - 1; i++)
        arguments->preset_names[i] = command->presets[i].name;
    arguments->preset_option = (Option){"preset",
                                        AT(preset),
                                        "NAME",
                                        "a set of the options below",
                                        .initial = command->initial_preset,
                                        .choices = arguments->preset_names};
    return add_option(arguments, &arguments->preset_option, GROUP_COMMON, &arguments->common, error);
}

static bool apply_preset(Arguments *arguments, Error *error) {
    const Setting *chosen = arguments_find(arguments, "preset");
    if (!arguments->command->presets || !chosen->text)
        return true;
    Layer layer = chosen->layer == LAYER_COMMAND_LINE ? LAYER_PRESET : LAYER_CONFIG_PRESET;
    char *cursor = keep_string(arguments, arguments->command->presets[chosen->sweep.keys[0].whole].options, error);
    if (!cursor)
        return false;
    for (char *value; (value = text_next_word(&cursor, " "));) {
        Setting *setting = arguments_find(arguments, text_next_word(&value, "="));
        assert(setting);
        if (!arguments_set(arguments, setting, *value ? value : "yes", layer, error))
            return false;
    }
    return true;
}

static bool answer(Arguments *arguments, Error *error) {
    const CommonOptions *common = &arguments->common;
    Buffer text = {0};
    bool ok = common->help ? help_write(arguments, &text, error)
              : common->version
                  ? buffer_printf(&text, error, "%s (bendkit) %s\n", arguments->command->name, BENDKIT_VERSION)
              : common->list_options               ? help_write_table(arguments, &text, error)
              : common->completion != OPTION_UNSET ? completion_write(arguments, &text, error)
                                                   : !common->print_config || config_write(arguments, &text, error);
    arguments->answered = text.size > 0;
    ok = ok && (!arguments->answered || sink_save(NULL, text.data, text.size, error));
    buffer_free(&text);
    return ok;
}

static bool check_common(const Arguments *arguments, Error *error) {
    const CommonOptions *common = &arguments->common;
    if ((common->recursive || common->update) && !common->out_dir)
        return FAIL_USAGE(error, "--%s needs -d DIR", common->recursive ? "recursive" : "update");
    if ((common->output && !*common->output) || (common->out_dir && !*common->out_dir))
        return FAIL_USAGE(error, "--%s takes a name, not ''", common->output ? "output" : "out-dir");
    if (cpu_unknown_cap)
        return FAIL_USAGE(error, "BENDKIT_CPU takes one of baseline, avx2, avx512, not '%.80s'", cpu_unknown_cap);
    return arguments_exclusive(arguments, "output", "out-dir", error);
}

bool arguments_parse(Arguments *arguments, const Command *command, void *params, const Option *driver_options,
                     void *driver_values, int argc, char **argv, Error *error) {
    void *const values[] = {[GROUP_TOOL] = params, [GROUP_DRIVER] = driver_values, [GROUP_COMMON] = &arguments->common};
    *arguments = (Arguments){.command = command};
    report_program = command->name;
    if (!add_preset_option(arguments, error) || !add_options(arguments, command->options, GROUP_TOOL, params, error) ||
        !add_options(arguments, driver_options, GROUP_DRIVER, driver_values, error) ||
        !add_options(arguments, common_options, GROUP_COMMON, &arguments->common, error) ||
        !command_line_read(arguments, argc, argv, error))
        return false;
    const char *config = arguments_find(arguments, "config")->text;
    if ((config && !config_read(arguments, config, error)) || !apply_preset(arguments, error))
        return false;
    for (int i = 0; i < arguments->count; i++)
        store(&arguments->settings[i], values[arguments->settings[i].group]);
    report_is_verbose = arguments->common.verbose;
    pool_set_threads(arguments->common.jobs == OPTION_UNSET ? 0 : arguments->common.jobs);
    memory_keep_freed();
    return answer(arguments, error) && (arguments->answered || check_common(arguments, error));
}

void arguments_free(Arguments *arguments) {
    for (int i = 0; i < arguments->count; i++) {
        free(arguments->settings[i].sweep.keys);
        buffer_free(&arguments->settings[i].texts);
    }
    for (size_t i = 0; i < arguments->strings.size / sizeof(char *); i++)
        free(((char **)arguments->strings.data)[i]);
    buffer_free(&arguments->strings);
}

bool arguments_given(const Arguments *arguments, const char *name) {
    const Setting *setting = arguments_find(arguments, name);
    assert(setting);
    return setting->layer > LAYER_DEFAULT && (setting->option->type != OPTION_FLAG || setting->sweep.keys[0].flag);
}

bool arguments_exclusive(const Arguments *arguments, const char *one, const char *other, Error *error) {
    return !arguments_given(arguments, one) || !arguments_given(arguments, other) ||
           FAIL_USAGE(error, "--%s and --%s cannot be used together", one, other);
}

const Option *arguments_first_sweep(const Arguments *arguments) {
    for (int i = 0; i < arguments->count; i++)
        if (arguments->settings[i].sweep.count > 1)
            return arguments->settings[i].option;
    return NULL;
}

double arguments_position(const Arguments *arguments, int index, int count) {
    bool loops = true;
    for (const Setting *setting = arguments->settings; setting < arguments->settings + arguments->count; setting++)
        loops &= setting->sweep.count < 2 || sweep_is_loop(&setting->sweep, setting->option);
    return count < 2 ? 0 : (double)index / (loops ? count : count - 1);
}

void arguments_sweep(const Arguments *arguments, OptionGroup group, double position, bool smooth, void *values) {
    for (const Setting *setting = arguments->settings; setting < arguments->settings + arguments->count; setting++)
        if (setting->group == group && setting->sweep.count > 1)
            sweep_apply(&setting->sweep, setting->option, position, smooth, values);
}
