#include "effect/instance.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

static Asset *asset_of(const EffectInstance *instance, const Option *option) {
    return option->type == OPTION_ASSET ? (Asset *)((char *)instance->params + option->offset) : NULL;
}

bool instance_begin(EffectInstance *instance, const Command *command, Error *error) {
    instance->params = memory_zeroed(1, command->params_size, error);
    return instance->params && settings_begin(&instance->settings, command, instance->params, error);
}

void instance_free(EffectInstance *instance) {
    instance_close(instance);
    settings_free(&instance->settings);
    free(instance->params);
}

static bool host_read(const EffectHost *host, AssetRequest request, Asset *asset, Error *error) {
    const EffectInstance *instance = host->instance;
    return instance->services.read(instance->services.context, &request, NULL, asset, error);
}

static bool host_print(const EffectHost *host, const Buffer *text, Error *error) {
    EffectInstance *instance = host->instance;
    instance->has_printed = true;
    return instance->services.print(instance->services.context, text, error);
}

static bool host_save(const EffectHost *host, const char *path, const Buffer *bytes, Error *error) {
    const EffectInstance *instance = host->instance;
    return instance->services.save(instance->services.context, path, bytes, error);
}

static bool host_save_grey(const EffectHost *host, const char *folder, const char *name, const GreyPicture *picture,
                           Error *error) {
    const EffectInstance *instance = host->instance;
    return instance->services.save_grey(instance->services.context, folder, name, picture, error);
}

static bool print_list(EffectInstance *instance, const Option *option, Error *error) {
    Buffer text = {0};
    bool ok = option->print(&text, error) && host_print(&instance->host, &text, error);
    buffer_free(&text);
    return ok;
}

static bool read_declared(EffectInstance *instance, const Option *option, Asset *asset, Error *error) {
    bool is_read_by_name = option->asset == ASSET_PALETTE || option->asset == ASSET_RAMP;
    if (!is_read_by_name && option->choices && text_find_name(option->choices, asset->name) >= 0)
        return true;
    AssetRequest request = {.kind = option->asset, .name = asset->name, .max_bytes = option->max_bytes};
    if (instance->services.read(instance->services.context, &request, option, asset, error))
        return true;
    if (option->asset == ASSET_PICTURE && option->choices) {
        char names[VALUE_DESCRIPTION_SIZE];
        text_join(names, sizeof names, option->choices, ", ");
        error_prefix(error, "--%s is not one of %s", option->name, names);
    }
    return false;
}

bool instance_open(EffectInstance *instance, EffectServices services, Error *error) {
    const Settings *settings = &instance->settings;
    const Option *options = settings->command->options;
    settings_describe(settings, &instance->states);
    instance->services = services;
    instance->host = (EffectHost){.options = &instance->states,
                                  .has_sweep = settings_first_sweep(settings),
                                  .has_timed_sweep = settings_have_timed_sweep(settings),
                                  .read = host_read,
                                  .print = host_print,
                                  .save = host_save,
                                  .save_grey = host_save_grey,
                                  .output_name = services.output_name,
                                  .instance = instance};
    for (int row = 0; options[row].name; row++)
        if (options[row].print && instance->states.given[row])
            return print_list(instance, &options[row], error);
    if (!settings_check_exclusions(settings, error))
        return false;
    if (!settings_check_keys(settings, &instance->states, instance->params, error))
        return false;
    for (const Option *option = options; option->name; option++) {
        Asset *asset = asset_of(instance, option);
        if (asset && asset->name && !read_declared(instance, option, asset, error))
            return false;
    }
    return true;
}

void instance_close(EffectInstance *instance) {
    for (const Option *option = instance->states.rows; option && option->name; option++)
        if (option->type == OPTION_ASSET)
            asset_free(asset_of(instance, option));
    instance->states.rows = NULL;
    instance->has_printed = false;
}

const Asset *instance_ground(const EffectInstance *instance, const Option **option) {
    for (*option = instance->settings.command->options; (*option)->name; (*option)++)
        if ((*option)->asset == ASSET_GROUND && asset_of(instance, *option)->name)
            return asset_of(instance, *option);
    return NULL;
}

bool instance_advise(const Command *command, Error *error) {
    if (error->cause < CAUSE_FIRST_OWN)
        return false;
    size_t length = strlen(error->text);
    if (command->advice)
        snprintf(error->text + length, sizeof error->text - length, "; %s",
                 command->advice[error->cause - CAUSE_FIRST_OWN]);
    error->cause = CAUSE_OTHER;
    return false;
}
