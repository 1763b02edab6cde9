#include "run/instance.h"

#include "base/memory.h"
#include "base/text.h"
#include "cli/help.h"
#include "io/source.h"

#include <string.h>
#include <unistd.h>

static Asset *input_of(const EffectInstance *instance, const Option *option) {
    return option->type == OPTION_ASSET ? (Asset *)((char *)instance->params + option->offset) : NULL;
}

bool instance_begin(EffectInstance *instance, const Command *command, Error *error) {
    instance->params = memory_zeroed(1, command->params_size, error);
    return instance->params && settings_begin(&instance->settings, command, instance->params, error);
}

static bool host_read(const EffectHost *host, AssetRequest request, Asset *input, Error *error) {
    const EffectInstance *instance = host->driver;
    *input = (Asset){.name = request.name, .label = source_name(request.name)};
    if (request.terminal == TERMINAL_READ || strcmp(request.name, "-") != 0 || !isatty(STDIN_FILENO))
        return asset_read(&instance->reader, &request, NULL, input, error);
    if (request.terminal == TERMINAL_REFUSE)
        return help_refuse_terminal(instance->settings.command, error);
    return buffer_append(&input->bytes, "", 0, error);
}

static bool host_print(const EffectHost *host, const Buffer *text, Error *error) {
    EffectInstance *instance = host->driver;
    if (!instance->has_printed && !sink_open(&instance->printed, instance->output, error))
        return false;
    instance->has_printed = true;
    return sink_write(&instance->printed, text->data, text->size, error);
}

static bool print_list(EffectInstance *instance, const Option *option, Error *error) {
    Buffer text = {0};
    bool ok = option->print(&text, error) && host_print(&instance->host, &text, error);
    buffer_free(&text);
    return ok;
}

static bool read_declared(EffectInstance *instance, const Option *option, Asset *input, Error *error) {
    bool is_read_by_name = option->asset == ASSET_PALETTE || option->asset == ASSET_RAMP;
    if (!is_read_by_name && option->choices && text_find_name(option->choices, input->name) >= 0)
        return true;
    AssetRequest request = {.kind = option->asset, .name = input->name, .max_bytes = option->max_bytes};
    if (asset_read(&instance->reader, &request, option, input, error))
        return true;
    if (option->asset == ASSET_PICTURE && option->choices) {
        char names[VALUE_DESCRIPTION_SIZE];
        text_join(names, sizeof names, option->choices, ", ");
        error_prefix(error, "--%s is not one of %s", option->name, names);
    }
    return false;
}

bool instance_prepare(EffectInstance *instance, const CommonOptions *common, AssetReader reader, Error *error) {
    const Settings *settings = &instance->settings;
    const Option *options = settings->command->options;
    settings_describe(settings, &instance->states);
    instance->reader = reader;
    instance->output = common->output;
    instance->host = (EffectHost){.options = &instance->states,
                                  .operands = settings->operands,
                                  .seed = common->seed,
                                  .is_batch = common->out_dir,
                                  .has_sweep = settings_first_sweep(settings),
                                  .has_timed_sweep = settings_have_timed_sweep(settings),
                                  .read = host_read,
                                  .print = host_print,
                                  .driver = instance};
    for (int row = 0; options[row].name; row++)
        if (options[row].print && instance->states.given[row])
            return print_list(instance, &options[row], error);
    if (!settings_check_exclusions(settings, error))
        return false;
    if (!settings_check_keys(settings, &instance->states, instance->params, error))
        return false;
    for (const Option *option = options; option->name; option++) {
        Asset *input = input_of(instance, option);
        if (input && input->name && !read_declared(instance, option, input, error))
            return false;
    }
    return true;
}

const Asset *instance_stream(const EffectInstance *instance, const Option **option) {
    for (*option = instance->settings.command->options; (*option)->name; (*option)++)
        if ((*option)->asset == ASSET_STREAM && input_of(instance, *option)->name)
            return input_of(instance, *option);
    return NULL;
}

bool instance_close(EffectInstance *instance, bool ok, Error *error) {
    if (instance->has_printed)
        ok = sink_close(&instance->printed, ok, error);
    for (const Option *option = instance->states.rows; option && option->name; option++)
        if (option->type == OPTION_ASSET)
            asset_free(input_of(instance, option));
    settings_free(&instance->settings);
    free(instance->params);
    return ok;
}
