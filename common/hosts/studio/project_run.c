#include "hosts/studio/project_run.h"

#include "app/chain_text.h"
#include "base/memory.h"
#include "cli/command_line.h"
#include "engine/group.h"

#include <string.h>

// The stages from `first` on came from one -e, which began at `place`. A look that goes by its name stands for them
// all. In one that is spelt out they are matched by their tools, since a head with no options leaves no stage.
static void note_places(StudioRun *self, const json_t *stages, int first, int place) {
    const Chain *chain = &self->run->chain;
    const char *tool = place < 0 ? "" : studio_json_string(json_array_get(stages, (size_t)place), "tool");
    bool is_spelt_out = strcmp(tool, group_effect.command.name) == 0;
    for (int i = first; i < chain->stage_count; i++) {
        const char *name = chain->stages[i]->effect->command.name;
        while (is_spelt_out && place < (int)json_array_size(stages) &&
               !(studio_stage_is_on(stages, place) &&
                 strcmp(studio_json_string(json_array_get(stages, (size_t)place), "tool"), name) == 0))
            place++;
        self->places[i] = place;
        place += is_spelt_out;
    }
}

static bool read_arguments(StudioRun *self, const json_t *project, StudioFault *fault) {
    PictureRun *run = self->run;
    if (!command_line_read(&run->settings, self->arguments.count, self->arguments.items, &fault->error))
        return false;
    for (int i = 0; i < self->command.pipelines.count; i++) {
        int first = run->chain.stage_count;
        fault->stage = project ? self->command.firsts[i] : -1;
        bool is_read = chain_text_parse(&run->chain, &run->settings, self->command.pipelines.items[i], &fault->error);
        note_places(self, json_object_get(project, "stages"), first, fault->stage);
        if (!is_read && run->chain.stage_count > first)
            fault->stage = self->places[run->chain.stage_count - 1];
        if (!is_read)
            return false;
    }
    fault->stage = -1;
    return settings_finish(&run->settings, &fault->error) && picture_run_share_options(run, NULL, &fault->error);
}

static bool gather_arguments(StudioRun *self, const char *const *more, Error *error) {
    bool ok = studio_words_add(&self->arguments, error, "bendkit");
    for (; ok && *more; more++)
        ok = studio_words_add(&self->arguments, error, "%s", *more);
    for (int i = 0; ok && i < self->command.shared.count; i++)
        ok = studio_words_add(&self->arguments, error, "%s", self->command.shared.items[i]);
    return ok;
}

// Takes over the command. Without a project, no stage has a place.
static StudioRun *load(StudioCommand *command, const json_t *project, const char *const *more, StudioFault *fault) {
    StudioRun *self = memory_zeroed(1, sizeof *self, &fault->error);
    if (!self) {
        studio_command_free(command);
        return NULL;
    }
    *self = (StudioRun){studio_blank_run(&fault->error), *command, .users = 1};
    if (self->run && gather_arguments(self, more, &fault->error) && read_arguments(self, project, fault))
        return self;
    studio_run_release(self);
    return NULL;
}

StudioRun *studio_run_load(const json_t *project, StudioWording wording, const char *except, const char *const *more,
                           StudioFault *fault) {
    StudioCommand command = {0};
    if (studio_command_make(&command, project, wording, except, fault))
        return load(&command, project, more, fault);
    studio_command_free(&command);
    return NULL;
}

StudioRun *studio_run_load_text(const char *pipeline, const char *const *more, StudioFault *fault) {
    StudioCommand command = {0};
    if (studio_words_add(&command.pipelines, &fault->error, "%s", pipeline))
        return load(&command, NULL, more, fault);
    studio_command_free(&command);
    return NULL;
}

// Stages are opened in order, and each gets its context first.
static void find_faulty_stage(const StudioRun *self, StudioFault *fault) {
    const Chain *chain = &self->run->chain;
    for (int i = 0; i < chain->stage_count && chain->stages[i]->context; i++) {
        const char *tool = chain->stages[i]->effect->command.name;
        fault->stage = strncmp(fault->error.text, tool, strlen(tool)) == 0 ? self->places[i] : -1;
    }
}

bool studio_run_open(StudioRun *self, StudioFault *fault) {
    const Chain *chain = &self->run->chain;
    if (!picture_run_open(self->run, &fault->error)) {
        find_faulty_stage(self, fault);
        return false;
    }
    if (chain->plan.reads_input && !chain->plan.text_extension)
        return true;
    fault->stage = self->places[chain->plan.text_extension ? chain->stage_count - 1 : 0];
    return FAIL_USAGE(&fault->error, "with these options it %s, which the studio cannot show",
                      chain->plan.text_extension ? "writes text" : "does not read the picture");
}

void studio_run_release(StudioRun *self) {
    if (!self || --self->users > 0)
        return;
    picture_run_end(self->run, false, &(Error){0});
    studio_command_free(&self->command);
    studio_words_free(&self->arguments);
    free(self);
}
