#include "app/compare/variant.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

const Option *variant_find_option(const ImageRun *run, const char *name, int *stage) {
    const char *dot = strchr(name, '.');
    for (*stage = 0; *stage < run->stage_count; (*stage)++) {
        const Stage *candidate = &run->stages[*stage];
        const char *tool = candidate->effect->command.name;
        const Setting *setting = settings_find(&candidate->instance.settings, dot ? dot + 1 : name);
        bool is_named = dot && strlen(tool) == (size_t)(dot - name) && strncmp(tool, name, strlen(tool)) == 0;
        if (setting && (dot ? is_named && (candidate->has_options || setting->group == GROUP_EFFECT)
                            : setting->group == GROUP_EFFECT))
            return setting->option;
    }
    *stage = -1;
    const Setting *setting = settings_find(run->settings, name);
    return setting && text_lists("seed quality ease background opacity matte matte-invert feather", name)
               ? setting->option
               : NULL;
}

static bool copy_stages(ImageRun *run, const ImageRun *original, Error *error) {
    run->stages = memory_zeroed((size_t)original->stage_count, sizeof(Stage), error);
    for (int i = 0; run->stages && i < original->stage_count; i++) {
        const Stage *from = &original->stages[i];
        Settings *settings = &run->stages[run->stage_count++].instance.settings;
        if (!stage_begin(&run->stages[i], from->effect, error))
            return false;
        for (OptionGroup group = GROUP_EFFECT; group <= (from->has_options ? GROUP_COMMON : GROUP_EFFECT); group++)
            if (!settings_copy_given(settings, &from->instance.settings, group, error))
                return false;
    }
    return run->stages;
}

static bool copy_shared(Variant *variant, const ImageRun *original, Error *error) {
    Settings *settings = &variant->settings;
    variant->command = (Command){original->settings->command->name};
    variant->run.settings = settings;
    bool ok = settings_begin(settings, &variant->command, NULL, error) &&
              image_options_add(settings, &variant->run.options, error) &&
              arguments_add_common(settings, &variant->run.common, error) &&
              settings_copy_given(settings, original->settings, GROUP_DRIVER, error) &&
              settings_copy_given(settings, original->settings, GROUP_COMMON, error);
    settings->operands = original->settings->operands;
    return ok;
}

static bool set_value(Variant *variant, const ImageRun *original, const char *name, const char *value, Error *error) {
    int stage;
    const Option *option = variant_find_option(original, name, &stage);
    Settings *settings = stage < 0 ? &variant->settings : &variant->run.stages[stage].instance.settings;
    return settings_set(settings, settings_find(settings, option->name), value, LAYER_COMPARED, error);
}

bool variant_open(Variant *variant, const ImageRun *original, const ChainChoice *chains, const char *name,
                  const char *value, Error *error) {
    ImageRun *run = &variant->run;
    if (!copy_shared(variant, original, error))
        return false;
    if (chains ? !chains->load(chains->context, run, &variant->settings, value, error)
               : !copy_stages(run, original, error) || !set_value(variant, original, name, value, error))
        return false;
    for (int i = 0; i < run->stage_count; i++)
        if (!settings_finish(&run->stages[i].instance.settings, error))
            return false;
    if (!settings_finish(&variant->settings, error))
        return false;
    run->options.compare = NULL;
    if (!image_run_open(run, error))
        return false;
    if (run->has_printed || run->plan.text_extension)
        return FAIL_USAGE(error, "--compare draws pictures, and these options write text");
    return true;
}

void variant_close(Variant *variant) {
    Error ignored;
    image_run_close(&variant->run, false, &ignored);
    free(variant->run.stages);
    settings_free(&variant->settings);
}
