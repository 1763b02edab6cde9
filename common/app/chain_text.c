#include "app/chain_text.h"

#include "app/look/bend.h"
#include "app/look/look.h"
#include "app/look/names.h"
#include "base/text.h"
#include "cli/command_line.h"
#include "cli/config.h"
#include "cli/shell_words.h"
#include "effect/list.h"
#include "engine/group.h"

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

static bool add_tool(Chain *chain, Settings *shared, int count, char **words, Error *error) {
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

typedef struct {
    Chain *chain;
    Settings *shared;
    ShellWords split;
    int next_word, commands_read;
} ChainReader;

static bool add_command(ChainReader *reader, Error *error);

// `look --stages N` makes a look of the next N commands, as a [look] section does in a file.
static bool add_written_look(ChainReader *reader, int count, char **words, Error *error) {
    Chain *chain = reader->chain;
    int index = chain->stage_count;
    Stage *head = bend_begin(chain, error);
    if (!head || !read_words(reader->shared, head, count, words, error))
        return FAIL_IN(error, "%s", words[0]);
    int size = settings_find(&head->instance.settings, "stages")->sweep.keys[0].whole;
    for (int end = reader->commands_read + size; reader->commands_read < end;) {
        if (reader->next_word == reader->split.count)
            return FAIL_USAGE(error, "a look takes in %d stages, and fewer follow it", size);
        if (!add_command(reader, error))
            return false;
    }
    chain->context.has_look = chain->context.crops_on_subject = true;
    return bend_end(chain, index, error);
}

static bool add_command(ChainReader *reader, Error *error) {
    char **words = reader->split.words + reader->next_word;
    int count = 0;
    while (words[count])
        count++;
    reader->next_word += count + 1;
    reader->commands_read++;
    if (count == 0)
        return FAIL_USAGE(error, "stage %d is empty; write 'TOOL OPTIONS | TOOL OPTIONS'",
                          reader->chain->stage_count + 1);
    if (text_same_name(*words, group_effect.command.name) && !names_look(*words))
        return add_written_look(reader, count, words, error);
    return (names_look(*words) ? add_look : add_tool)(reader->chain, reader->shared, count, words, error);
}

bool chain_text_parse(Chain *chain, Settings *shared, const char *pipeline, Error *error) {
    ChainReader reader = {chain, shared};
    bool ok = shell_words_split(&reader.split, pipeline, error);
    while (ok && reader.next_word < reader.split.count)
        ok = add_command(&reader, error);
    shell_words_free(&reader.split);
    return ok;
}
