// The option rows, as the library lists and sets them.
#include "app/look/bend.h"
#include "base/text.h"
#include "effect/list.h"
#include "engine/group.h"
#include "hosts/library/chain.h"

#include <stdio.h>
#include <string.h>

static bool is_offered(const Stage *stage, const Setting *setting) {
    bool is_structure = stage_is_head(stage) && strcmp(setting->option->name, "stages") == 0;
    return !setting->option->unsaved && !setting->option->print && !is_structure;
}

static const char *type_name(const Option *row) {
    switch (row->type) {
    case OPTION_FLAG:
        return "flag";
    case OPTION_INT:
        return row->choices ? "choice" : "int";
    case OPTION_NUMBERS:
        return "number";
    case OPTION_COLOR:
        return "color";
    default:
        return "text";
    }
}

static BendkitOption describe_row(const char *tool, const Option *row) {
    bool is_whole = row->type == OPTION_INT && !row->choices;
    return (BendkitOption){.tool = tool,
                           .name = row->name,
                           .help = row->help,
                           .type = type_name(row),
                           .unit = row->unit == UNIT_NONE ? NULL : unit_name(row->unit),
                           .value = row->initial,
                           .choices = row->choices,
                           .count = row->type == OPTION_NUMBERS ? value_number_count(row) : is_whole,
                           .min = row->min,
                           .max = row->max,
                           .moves = value_can_sweep(row)};
}

static int describe_setting(BendkitChain *self, int stage, const Setting *setting, BendkitOption *option) {
    *option = describe_row(self->run->chain.stages[stage]->effect->command.name, setting->option);
    option->stage = stage + 1;
    if (setting->text_count == 0)
        return 0;
    const char *text = setting->texts[setting->text_count - 1];
    self->value.size = 0;
    if (!buffer_append(&self->value, text, pushed_chain_value_length(text), &(Error){0}))
        return -1;
    option->value = (const char *)self->value.data;
    return 0;
}

int bendkit_option(BendkitChain *chain, int index, BendkitOption *option) {
    const Chain *open = &chain->run->chain;
    for (int i = 0; i < open->stage_count; i++) {
        const Settings *settings = &open->stages[i]->instance.settings;
        for (const Setting *setting = settings->items; setting < settings->items + settings->count; setting++)
            if (is_offered(open->stages[i], setting) && index-- == 0)
                return describe_setting(chain, i, setting, option);
    }
    return -1;
}

static bool is_named(const Chain *chain, int index, const char *name) {
    char number[16];
    snprintf(number, sizeof number, "%d", index + 1);
    return strcmp(name, number) == 0 || bend_is_of_tool(chain->stages[index], name);
}

static bool set_option(BendkitChain *self, const char *name, const char *value, Error *error) {
    const Chain *chain = &self->run->chain;
    const char *dot = strchr(name, '.');
    if (!dot)
        return FAIL_USAGE(error, "name an option as TOOL.OPTION, such as jpgglitch.amount, not '%.80s'", name);
    if (!chain->stages[0]->setup.shared && !library_chain_expect(self, true, error))
        return false;
    char tool[64];
    snprintf(tool, sizeof tool, "%.*s", (int)(dot - name), name);
    bool is_found = false;
    for (int i = 0; i < chain->stage_count; i++) {
        if (!is_named(chain, i, tool))
            continue;
        const Setting *setting = settings_find(&chain->stages[i]->instance.settings, dot + 1);
        if (setting && !is_offered(chain->stages[i], setting))
            return FAIL_USAGE(error, "%s cannot be set once the chain is open", name);
        if (!pushed_chain_set(&self->pushed, i, dot + 1, value, error))
            return false;
        is_found = true;
    }
    return is_found || FAIL_USAGE(error, "the chain has no %s", tool);
}

int bendkit_set(BendkitChain *chain, const char *name, const char *value, BendkitError *error) {
    Error cause;
    locale_t host_locale = guest_enter();
    return guest_leave(host_locale, set_option(chain, name, value, &cause), &cause, error);
}

const char *bendkit_tool_summary(const char *tool) {
    const Effect *effect = effect_find(tool, &(Error){0});
    return effect ? effect->command.summary : NULL;
}

// --preset has no row of its own until there are settings.
static Option preset_row(const Command *command) {
    static _Thread_local const char *names[SETTINGS_MAX_PRESETS];
    int count = 0;
    for (; command->presets && command->presets[count].name; count++)
        names[count] = command->presets[count].name;
    names[count] = NULL;
    return (Option){"preset", OPTION_INT, .help = "a set of the other options", .initial = command->initial_preset,
                    .choices = names};
}

int bendkit_tool_option(const char *tool, int index, BendkitOption *option) {
    const Effect *effect = effect_find(tool, &(Error){0});
    if (!effect || index < 0)
        return -1;
    const Command *command = &effect->command;
    char names[VALUE_DESCRIPTION_SIZE], *cursor = names;
    snprintf(names, sizeof names, "%s", command->main_options);
    const char *name = text_next_word(&cursor, " ");
    for (; name && index > 0; index--)
        name = text_next_word(&cursor, " ");
    if (!name)
        return -1;
    const Option *row = command->options;
    while (row->name && strcmp(row->name, name) != 0)
        row++;
    const Option preset = preset_row(command);
    *option = describe_row(command->name, row->name ? row : &preset);
    return 0;
}
