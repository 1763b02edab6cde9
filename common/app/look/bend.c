#include "app/look/bend.h"

#include "app/look/look.h"
#include "base/text.h"
#include "engine/group.h"

#include <stdio.h>
#include <string.h>

Stage *bend_begin(Chain *chain, Error *error) {
    return chain_add(chain, &group_effect, error);
}

bool bend_is_of_tool(const Stage *stage, const char *tool) {
    const char *name = stage->effect->command.name;
    size_t length = strlen(tool);
    return strncmp(name, tool, length) == 0 && (!name[length] || strcmp(name + length, "-render") == 0);
}

static bool apply_change(Chain *chain, int first, const char *change, Error *error) {
    char tool[128];
    const char *equals = strchr(change, '=');
    snprintf(tool, sizeof tool, "%.*s", (int)strcspn(change, "="), change);
    char *name = strchr(tool, '.');
    if (!name)
        return FAIL_USAGE(error, "--set takes TOOL.OPTION=VALUE, such as ntscify.glow=0.5, not '%.80s'", change);
    *name++ = 0;
    bool is_found = false;
    for (int i = first; i < chain->stage_count; i++) {
        Settings *settings = &chain->stages[i]->instance.settings;
        if (!bend_is_of_tool(chain->stages[i], tool))
            continue;
        Setting *setting = settings_find(settings, name);
        if (!setting || (!equals && setting->option->type != OPTION_FLAG))
            return FAIL_USAGE(error, "--set: %s has no %s '%.40s'", tool, setting ? "flag" : "option", name);
        if (!settings_set(settings, setting, equals ? equals + 1 : "yes", LAYER_COMMAND_LINE, error))
            return FAIL_IN(error, "%s", tool);
        is_found = true;
    }
    return is_found || FAIL_USAGE(error, "--set: the look has no %.40s; --print-config shows what it has", tool);
}

static bool says_anything(const Settings *settings) {
    for (const Setting *setting = settings->items; setting < settings->items + settings->count; setting++)
        if (setting_is_typed(setting) && !setting->option->unsaved && strcmp(setting->option->name, "stages") != 0)
            return true;
    return false;
}

bool bend_end(Chain *chain, int index, Error *error) {
    Stage *head = chain->stages[index];
    Settings *settings = &head->instance.settings;
    const Setting *changes = settings_find(settings, "set");
    for (int i = 0; i < changes->text_count; i++)
        if (!apply_change(chain, index + 1, changes->texts[i], error))
            return false;
    int size = chain->stage_count - index - 1;
    if (says_anything(settings)) {
        char text[16];
        snprintf(text, sizeof text, "%d", size);
        return settings_set(settings, settings_find(settings, "stages"), text, LAYER_CHANGED, error);
    }
    stage_free(head);
    memmove((void *)&chain->stages[index], (const void *)&chain->stages[index + 1], (size_t)size * sizeof(Stage *));
    chain->stage_count--;
    return true;
}

static bool pass_on(Stage *head, const Settings *shared, const char *name, Error *error) {
    const Setting *setting = settings_find(shared, name);
    Settings *settings = &head->instance.settings;
    for (int i = 0; setting && setting_is_typed(setting) && i < setting->text_count; i++)
        if (!settings_set(settings, settings_find(settings, name), setting->texts[i], LAYER_COMMAND_LINE, error))
            return false;
    return true;
}

bool bend_load_looks(Chain *chain, Settings *shared, Error *error) {
    const Setting *looks = settings_find(shared, "look");
    int index = chain->stage_count;
    Stage *head = bend_begin(chain, error);
    if (!head || !pass_on(head, shared, "strength", error) || !pass_on(head, shared, "set", error))
        return false;
    bool has_changes = settings_find(&head->instance.settings, "set")->text_count > 0;
    if (looks->text_count == 0 && (has_changes || says_anything(&head->instance.settings)))
        return FAIL_USAGE(error, "--%s is for --look; in a chain, give it to the stage",
                          has_changes ? "set" : "strength");
    for (int i = 0; i < looks->text_count; i++)
        if (!look_load(chain, shared, looks->texts[i], error))
            return false;
    return bend_end(chain, index, error);
}
