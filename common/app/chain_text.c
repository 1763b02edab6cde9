#include "app/chain_text.h"

#include "cli/command_line.h"
#include "cli/config.h"
#include "cli/shell_words.h"
#include "effect/list.h"

#include <stdio.h>
#include <string.h>

static const Setting *find_word(const Settings *settings, const char *word) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    if (strncmp(name, "--", 2) == 0)
        return settings_find(settings, name + 2);
    return name[0] == '-' && name[1] ? settings_find_letter(settings, name[1]) : NULL;
}

// A pipe would take such an option on the tool, so "unknown" would puzzle.
static bool explain_shared_option(const Settings *shared, const Settings *settings, char **words, Error *error) {
    for (; *words; words++)
        if (!find_word(settings, *words) && find_word(shared, *words))
            return FAIL_USAGE(error, "--%s is for the whole chain; give it outside the quotes",
                              find_word(shared, *words)->option->name);
    return false;
}

static bool read_words(const Settings *shared, Stage *stage, int count, char **words, Error *error) {
    Settings *settings = &stage->instance.settings;
    if (!command_line_read(settings, count, words, error))
        return explain_shared_option(shared, settings, words, error);
    TextList operands = settings->operands;
    settings->operands = (TextList){0};
    if (operands.count > 0 && !stage->effect->is_generator)
        return FAIL_USAGE(error, "a filter takes options only, not '%.80s'; name files outside the quotes",
                          operands.items[0]);
    for (int i = 0; i < operands.count; i++)
        if (!settings_set(settings, settings_find(settings, "operand"), operands.items[i], LAYER_COMMAND_LINE, error))
            return false;
    const Setting *config = settings_find(settings, "config");
    return config->text_count == 0 || config_read(settings, config->texts[0], error);
}

static bool add_commands(Chain *chain, const Settings *shared, const ShellWords *split, Error *error) {
    for (int first = 0, end; first < split->count; first = end + 1) {
        for (end = first; split->words[end];)
            end++;
        if (end == first)
            return FAIL_USAGE(error, "stage %d is empty; write 'TOOL OPTIONS | TOOL OPTIONS'", chain->stage_count + 1);
        Stage *stage = chain_add(chain, effect_find(split->words[first], error), error);
        if (!stage)
            return false;
        if (!read_words(shared, stage, end - first, split->words + first, error))
            return stage_blame(stage, &chain->context, error);
    }
    return true;
}

bool chain_text_parse(Chain *chain, const Settings *shared, const char *pipeline, Error *error) {
    ShellWords split = {0};
    bool ok = shell_words_split(&split, pipeline, error) && add_commands(chain, shared, &split, error);
    shell_words_free(&split);
    return ok;
}
