#include "hosts/studio/project.h"

#include "app/look/names.h"
#include "base/array.h"
#include "base/text.h"
#include "effect/list.h"
#include "engine/group.h"
#include "hosts/studio/files.h"

#include <string.h>

// The tool that changes nothing when it is given no options.
#define PLAIN_TOOL "cmxskin"

PictureRun *studio_blank_run(Error *error) {
    static const Command bendkit = {"bendkit"};
    return picture_run_new(&bendkit, error);
}

static bool add_option(const Effect *effect, const Option *option, const char *value, StudioWording wording,
                       StudioWords *words, Error *error) {
    Buffer text = {0};
    bool ok = studio_value_write(effect, option, value, wording, &text, error);
    if (ok && option->type == OPTION_FLAG && strcmp(value, "yes") != 0)
        ok = studio_words_add(words, error, "--%s=%s", option->name, value);
    else if (ok)
        ok = studio_words_add(words, error, "--%s", option->name);
    if (ok && option->type != OPTION_FLAG)
        ok = studio_words_add(words, error, "%s", (const char *)text.data);
    buffer_free(&text);
    return ok;
}

// `options` has a list of values for each name.
static bool add_options(const Effect *effect, const Settings *settings, json_t *options, StudioWording wording,
                        const char *except, StudioWords *words, Error *error) {
    const char *name;
    json_t *values;
    json_object_foreach(options, name, values) {
        const Setting *setting = settings_find(settings, name);
        if (!setting)
            return FAIL_USAGE(error, "unknown option '--%.80s'", name);
        for (size_t i = 0; !text_lists(except, name) && i < json_array_size(values); i++) {
            const char *value = json_string_value(json_array_get(values, i));
            if (!add_option(effect, setting->option, value ? value : "", wording, words, error))
                return false;
        }
    }
    return true;
}

static bool is_head(const json_t *stage) {
    return strcmp(studio_json_string(stage, "tool"), group_effect.command.name) == 0;
}

// A look that goes by its name takes a head's options.
static const Effect *effect_of(const json_t *stage, Error *error) {
    const char *tool = studio_json_string(stage, "tool");
    bool is_look = text_find_name(effect_names(), tool) < 0 && (is_head(stage) || look_is_named(tool));
    return is_look ? &group_effect : effect_find(tool, error);
}

bool studio_stage_write(const json_t *stage, int size, StudioWording wording, Buffer *line, Error *error) {
    const Effect *effect = effect_of(stage, error);
    Stage *rows = effect ? stage_new(effect, error) : NULL;
    if (!rows)
        return false;
    StudioWords words = {0};
    bool ok = studio_words_add(&words, error, "%s", studio_json_string(stage, "tool"));
    if (ok && is_head(stage))
        ok = studio_words_add(&words, error, "--stages=%d", size);
    if (ok)
        ok = add_options(effect, &rows->instance.settings, json_object_get(stage, "options"), wording, NULL, &words,
                         error);
    for (int i = 0; ok && i < words.count; i++)
        ok = studio_quote_for_chain(line, words.items[i], error);
    studio_words_free(&words);
    stage_free(rows);
    return ok;
}

static int depth_of(const json_t *stages, int index) {
    return (int)studio_json_number(json_array_get(stages, (size_t)index), "depth", 0, CHAIN_MAX_STAGES);
}

// The place after a stage and those that it takes in.
static int end_of(const json_t *stages, int index) {
    int end = index + 1;
    while (is_head(json_array_get(stages, (size_t)index)) && end < (int)json_array_size(stages) &&
           depth_of(stages, end) > depth_of(stages, index))
        end++;
    return end;
}

static bool is_switched_on(const json_t *stages, int index) {
    for (int i = 0; i <= index; i++)
        if (json_is_true(json_object_get(json_array_get(stages, (size_t)i), "off")) && end_of(stages, i) > index)
            return false;
    return true;
}

// A look with nothing left in it is off.
bool studio_stage_is_on(const json_t *stages, int index) {
    for (int i = index; i < end_of(stages, index); i++)
        if (!is_head(json_array_get(stages, (size_t)i)) && is_switched_on(stages, i))
            return true;
    return false;
}

static int count_on(const json_t *stages, int first, int end) {
    int count = 0;
    for (int i = first; i < end; i++)
        count += studio_stage_is_on(stages, i);
    return count;
}

static bool add_pipeline(StudioCommand *command, const char *text, int first, Error *error) {
    if (!array_grow(&command->firsts, command->pipelines.count, sizeof(int), error))
        return false;
    command->firsts[command->pipelines.count] = first;
    return studio_words_add(&command->pipelines, error, "%s", text);
}

static bool add_stage(StudioCommand *command, const json_t *stages, int first, StudioWording wording,
                      StudioFault *fault) {
    Buffer line = {0};
    bool ok = true;
    for (int i = first; ok && i < end_of(stages, first); i++) {
        if (!studio_stage_is_on(stages, i))
            continue;
        int size = count_on(stages, i + 1, end_of(stages, i));
        ok = (i == first || buffer_printf(&line, &fault->error, " |")) &&
             studio_stage_write(json_array_get(stages, (size_t)i), size, wording, &line, &fault->error);
        fault->stage = ok ? -1 : i;
    }
    ok = ok && add_pipeline(command, (const char *)line.data, first, &fault->error);
    buffer_free(&line);
    return ok;
}

// A chain must have a stage, and a generator that came first would take the input's name for its words.
static bool needs_plain_stage(const json_t *stages) {
    for (int i = 0; i < (int)json_array_size(stages); i++) {
        const json_t *stage = json_array_get(stages, (size_t)i);
        const Effect *effect = studio_stage_is_on(stages, i) && !is_head(stage) ? effect_of(stage, &(Error){0}) : NULL;
        if (effect)
            return effect->is_generator;
    }
    return true;
}

static bool add_shared(StudioWords *words, const json_t *project, StudioWording wording, const char *except,
                       Error *error) {
    const char *source = studio_json_string(project, "source");
    char path[PATH_MAX];
    if (!studio_files_find(source, path))
        return FAIL_USAGE(error, "'%.80s' is not one of the files that were named or dropped", source);
    const char *input = wording.files == FILES_BY_PATH ? path : source;
    PictureRun *rows = studio_blank_run(error);
    bool ok = rows &&
              add_options(NULL, &rows->settings, json_object_get(project, "shared"), wording, except, words, error) &&
              studio_words_add(words, error, "%s%s", *input == '-' ? "./" : "", input);
    return picture_run_end(rows, ok, error);
}

bool studio_command_make(StudioCommand *command, const json_t *project, StudioWording wording, const char *except,
                         StudioFault *fault) {
    const json_t *stages = json_object_get(project, "stages");
    fault->stage = -1;
    if (json_array_size(stages) > CHAIN_MAX_STAGES)
        return FAIL_USAGE(&fault->error, "a chain has at most %d stages", CHAIN_MAX_TOOLS);
    if (needs_plain_stage(stages) && !add_pipeline(command, PLAIN_TOOL, -1, &fault->error))
        return false;
    for (int i = 0; i < (int)json_array_size(stages); i = end_of(stages, i))
        if (studio_stage_is_on(stages, i) && !add_stage(command, stages, i, wording, fault))
            return false;
    return add_shared(&command->shared, project, wording, except, &fault->error);
}

void studio_command_free(StudioCommand *command) {
    studio_words_free(&command->shared);
    studio_words_free(&command->pipelines);
    free(command->firsts);
    command->firsts = NULL;
}

bool studio_command_write(const StudioCommand *command, Buffer *line, Error *error) {
    bool ok = studio_quote_for_shell(line, "bendkit", error);
    for (int i = 0; ok && i < command->pipelines.count; i++)
        ok = studio_quote_for_shell(line, "-e", error) &&
             studio_quote_for_shell(line, command->pipelines.items[i], error);
    for (int i = 0; ok && i < command->shared.count; i++)
        ok = studio_quote_for_shell(line, command->shared.items[i], error);
    return ok;
}
