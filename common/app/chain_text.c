#include "app/chain_text.h"

#include "app/look/bend.h"
#include "app/look/look.h"
#include "app/look/names.h"
#include "base/text.h"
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

static bool add_tool(Chain *chain, const Settings *shared, int count, char **words, Error *error) {
    Stage *stage = chain_add(chain, effect_find(words[0], error), error);
    return stage && (read_words(shared, stage, count, words, error) || stage_blame(stage, &chain->context, error));
}

static bool add_look(Chain *chain, Settings *shared, int count, char **words, Error *error) {
    int index = chain->stage_count;
    Stage *head = bend_begin(chain, error);
    bool ok = head && read_words(shared, head, count, words, error);
    return (ok || FAIL_IN(error, "%s", words[0])) && look_load(chain, shared, words[0], error) &&
           bend_end(chain, index, error);
}

// A tool's name comes before that of one of the user's looks.
static bool names_look(const char *word) {
    return text_find_name(effect_names(), word) < 0 &&
           (look_is_named(word) || text_lists("look", text_extension(word)));
}

static bool add_commands(Chain *chain, Settings *shared, const ShellWords *split, Error *error) {
    for (int first = 0, end; first < split->count; first = end + 1) {
        for (end = first; split->words[end];)
            end++;
        if (end == first)
            return FAIL_USAGE(error, "stage %d is empty; write 'TOOL OPTIONS | TOOL OPTIONS'", chain->stage_count + 1);
        char **words = split->words + first;
        if (!(names_look(*words) ? add_look(chain, shared, end - first, words, error)
                                 : add_tool(chain, shared, end - first, words, error)))
            return false;
    }
    return true;
}

bool chain_text_parse(Chain *chain, Settings *shared, const char *pipeline, Error *error) {
    ShellWords split = {0};
    bool ok = shell_words_split(&split, pipeline, error) && add_commands(chain, shared, &split, error);
    shell_words_free(&split);
    return ok;
}
