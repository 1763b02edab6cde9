#include "hosts/studio/looks.h"

#include "app/look/look.h"
#include "app/look/names.h"
#include "base/text.h"
#include "engine/group.h"
#include "hosts/studio/files.h"

#include <unistd.h>

// They belong to one input, or to one output, and not to a look.
#define NOT_IN_LOOKS "audio audio-start bpm beat-offset start duration frames max-bytes"

static json_t *describe_value(const Effect *effect, const Option *option, const char *value, bool gives_files) {
    char name[PATH_MAX];
    bool is_choice = option->choices && text_find_name(option->choices, value) >= 0;
    if (!studio_takes_file(effect, option) || is_choice || access(value, F_OK) != 0)
        return studio_json_text(value);
    if (gives_files)
        json_decref(studio_files_add(value, value, &(Error){0}));
    snprintf(name, sizeof name, "%s", value);
    studio_files_hide_folder(name);
    return studio_json_text(name);
}

static json_t *describe_typed(const Effect *effect, const Settings *settings, bool gives_files) {
    json_t *options = json_object();
    for (const Setting *setting = settings->items; setting < settings->items + settings->count; setting++) {
        if (!setting_is_typed(setting) || !studio_offers(setting->option))
            continue;
        json_t *values = json_array();
        for (int i = 0; i < setting->text_count; i++)
            json_array_append_new(values, describe_value(effect, setting->option, setting->texts[i], gives_files));
        json_object_set_new(options, setting->option->name, values);
    }
    return options;
}

static int depth_in(const Chain *chain, int index) {
    int depth = 0;
    for (int i = 0; i < index; i++) {
        const Stage *head = chain->stages[i];
        if (stage_is_head(head))
            depth += i + settings_find(&head->instance.settings, "stages")->sweep.keys[0].whole >= index;
    }
    return depth;
}

static json_t *describe_look(const PictureRun *run, bool gives_files) {
    json_t *stages = json_array();
    for (int i = 0; i < run->chain.stage_count; i++) {
        const Stage *stage = run->chain.stages[i];
        json_array_append_new(stages, json_pack("{ss si so}", "tool", stage->effect->command.name, "depth",
                                                depth_in(&run->chain, i), "options",
                                                describe_typed(stage->effect, &stage->instance.settings, gives_files)));
    }
    return json_pack("{so so}", "stages", stages, "shared", describe_typed(NULL, &run->settings, gives_files));
}

json_t *studio_look_open(const char *look, const char *seed, bool gives_files, Error *error) {
    PictureRun *run = studio_blank_run(error);
    bool ok = run && settings_set(&run->settings, settings_find(&run->settings, "seed"), seed, LAYER_DEFAULT, error) &&
              look_load(&run->chain, &run->settings, look, error);
    json_t *opened = ok ? describe_look(run, gives_files) : NULL;
    picture_run_end(run, ok, error);
    return opened;
}

bool studio_call_open_look(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    (void)studio;
    const char *look = studio_json_string(request, "look");
    char path[PATH_MAX];
    if (!look_is_named(look) && !studio_files_find(look, path))
        return FAIL_USAGE(&fault->error, "'%.80s' is neither a look nor a file that was named or dropped", look);
    json_t *opened =
        studio_look_open(look_is_named(look) ? look : path, studio_json_string(request, "seed"), false, &fault->error);
    return opened && studio_json_write(opened, &reply->body, &fault->error);
}

bool studio_call_write_look(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    (void)studio;
    const json_t *project = json_object_get(request, "project");
    StudioRun *run = studio_run_load(project, (StudioWording){FILES_BY_BASE_NAME, 1}, NOT_IN_LOOKS,
                                     (const char *const[]){NULL}, fault);
    bool ok = run && look_write(&run->run->chain, &run->run->settings, &reply->body, &fault->error);
    studio_run_release(run);
    reply->media_type = "text/plain; charset=utf-8";
    return ok;
}
