#include "app/compare/variant.h"

#include "base/text.h"

#include <string.h>

#define COMPARABLE_SHARED_OPTIONS                                                                                      \
    "look strength seed quality ease background opacity blend-mode matte matte-invert feather"

const Option *variant_find_option(const PictureRun *run, const char *name, int *stage) {
    const char *dot = strchr(name, '.');
    // A look's strength is meant, and not that of a tool in it.
    const Setting *looks = settings_find(&run->settings, "look");
    bool is_of_look = looks && looks->text_count > 0 && strcmp(name, "strength") == 0;
    for (*stage = 0; !is_of_look && *stage < run->chain.stage_count; (*stage)++) {
        const Stage *candidate = run->chain.stages[*stage];
        const char *tool = candidate->effect->command.name;
        const Setting *setting = settings_find(&candidate->instance.settings, dot ? dot + 1 : name);
        bool is_named = dot && strlen(tool) == (size_t)(dot - name) && strncmp(tool, name, strlen(tool)) == 0;
        if (setting && (dot ? is_named : setting->group == GROUP_EFFECT))
            return setting->option;
    }
    *stage = -1;
    const Setting *setting = settings_find(&run->settings, name);
    return setting && text_lists(COMPARABLE_SHARED_OPTIONS, name) ? setting->option : NULL;
}

static bool fill_variant(PictureRun *run, const PictureRun *original, const ChainLoader *loader, const char *name,
                         const char *value, Error *error) {
    int stage;
    const Option *option = variant_find_option(original, name, &stage);
    Settings *settings = &run->settings;
    settings->operands = original->settings.operands;
    if (!settings_copy_typed(settings, &original->settings, "compare", error))
        return false;
    if (stage < 0 && !settings_set(settings, settings_find(settings, option->name), value, LAYER_CHANGED, error))
        return false;
    if (!loader->load(loader->context, run, SHAPE_OPTION_NAMES, error) || !settings_finish(settings, error))
        return false;
    if (stage >= 0) {
        settings = &run->chain.stages[stage]->instance.settings;
        if (!settings_set(settings, settings_find(settings, option->name), value, LAYER_CHANGED, error))
            return false;
    }
    if (!picture_run_open(run, error))
        return false;
    if (run->chain.has_printed || run->chain.plan.text_extension)
        return FAIL_USAGE(error, "--compare draws pictures, and these options write text");
    return stage_options_check(&run->options.stage, run->chain.plan.reads_input, error);
}

PictureRun *variant_open(const PictureRun *original, const ChainLoader *loader, const char *name, const char *value,
                         Error *error) {
    PictureRun *run = picture_run_new(original->settings.command, error);
    if (run && fill_variant(run, original, loader, name, value, error))
        return run;
    picture_run_end(run, false, error);
    return NULL;
}
