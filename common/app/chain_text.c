#include "app/chain_text.h"

#include "base/memory.h"
#include "base/text.h"
#include "cli/command_line.h"
#include "cli/config.h"
#include "cli/shell_words.h"

#include <stdio.h>
#include <string.h>

Stage *chain_add_stage(ImageRun *run, const ImageEffect *const *effects, const char *tool, Error *error) {
    const char *names[CHAIN_MAX_STAGES + 1] = {0};
    for (int i = 0; effects[i] && i < CHAIN_MAX_STAGES; i++)
        names[i] = effects[i]->command.name;
    int index = text_find_name(names, tool);
    if (index < 0) {
        char list[VALUE_DESCRIPTION_SIZE];
        text_join(list, sizeof list, names, ", ");
        error_set(error, ERROR_USAGE, "'%.80s' cannot be a stage; use one of %s", tool, list);
        return NULL;
    }
    if (run->stage_count == CHAIN_MAX_STAGES) {
        error_set(error, ERROR_USAGE, "a chain has at most %d stages", CHAIN_MAX_STAGES);
        return NULL;
    }
    // A stage points into itself, so the array never moves.
    if (!run->stages)
        run->stages = calloc(CHAIN_MAX_STAGES, sizeof(Stage));
    if (!run->stages) {
        error_set(error, ERROR_FAILURE, "out of memory");
        return NULL;
    }
    Stage *stage = &run->stages[run->stage_count++];
    return stage_begin(stage, effects[index], error) ? stage : NULL;
}

static const Setting *find_word(const Settings *settings, const char *word) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    if (strncmp(name, "--", 2) == 0)
        return settings_find(settings, name + 2);
    return name[0] == '-' && name[1] ? settings_find_letter(settings, name[1]) : NULL;
}

// A pipe would take such an option on the tool, so "unknown" would puzzle.
static bool explain_shared_option(const ImageRun *run, const Settings *settings, char **words, Error *error) {
    for (; *words; words++)
        if (!find_word(settings, *words) && find_word(run->settings, *words))
            return FAIL_USAGE(error, "--%s is for the whole chain; give it outside the quotes",
                              find_word(run->settings, *words)->option->name);
    return false;
}

static bool read_words(const ImageRun *run, Stage *stage, int count, char **words, Error *error) {
    Settings *settings = &stage->instance.settings;
    if (!command_line_read(settings, count, words, error))
        return explain_shared_option(run, settings, words, error);
    if (settings->operands.count > 0)
        return FAIL_USAGE(error, "a stage takes options only, not '%.80s'; name files outside the quotes",
                          settings->operands.items[0]);
    settings->operands = (TextList){0};
    const Setting *config = settings_find(settings, "config");
    return config->text_count == 0 || config_read(settings, config->texts[0], error);
}

static bool add_commands(ImageRun *run, const ImageEffect *const *effects, const ShellWords *split, Error *error) {
    for (int first = 0, end; first < split->count; first = end + 1) {
        for (end = first; split->words[end];)
            end++;
        if (end == first)
            return FAIL_USAGE(error, "stage %d is empty; write 'TOOL OPTIONS | TOOL OPTIONS'", run->stage_count + 1);
        Stage *stage = chain_add_stage(run, effects, split->words[first], error);
        if (!stage)
            return false;
        if (!read_words(run, stage, end - first, split->words + first, error))
            return stage_blame(stage, error);
    }
    return true;
}

bool chain_text_parse(ImageRun *run, const ImageEffect *const *effects, const char *pipeline, Error *error) {
    ShellWords split = {0};
    bool ok = shell_words_split(&split, pipeline, error) && add_commands(run, effects, &split, error);
    shell_words_free(&split);
    return ok;
}
