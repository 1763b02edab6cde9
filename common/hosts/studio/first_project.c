#include "hosts/studio/first_project.h"

#include "app/look/builtin.h"
#include "app/look/names.h"
#include "base/text.h"
#include "hosts/studio/files.h"
#include "hosts/studio/looks.h"
#include "hosts/studio/sample.h"

#include <string.h>
#include <unistd.h>

static void set_shared(json_t *project, const char *option, const char *value) {
    json_object_set_new(json_object_get(project, "shared"), option, json_pack("[s]", value));
}

// The first picture is the input, and the first sound its song. A first file that is neither is a mistake.
static bool add_named(json_t *project, const char *path, bool is_first, Error *error) {
    json_t *file = studio_files_add(path, path, error);
    if (!file)
        return false;
    const char *kind = studio_json_string(file, "kind");
    bool ok = true;
    if (text_lists("picture clip", kind) && !json_object_get(project, "source"))
        json_object_set_new(project, "source", json_string(path));
    else if (text_lists("sound", kind) && !json_object_get(json_object_get(project, "shared"), "audio"))
        set_shared(project, "audio", path);
    else if (is_first && text_lists("look", kind))
        ok = FAIL_USAGE(error, "%s: give a look with --look", path);
    else if (is_first)
        ok = FAIL(error, "%s", studio_json_string(file, "reason"));
    json_decref(file);
    return ok;
}

static bool add_song(json_t *project, const char *path, Error *error) {
    json_t *file = studio_files_add(path, path, error);
    json_decref(file);
    if (!file)
        return false;
    SoundFile sound = {0};
    bool ok = sound_file_open(&sound, path, false, error) || FAIL_IN(error, "%s", path);
    sound_file_close(&sound);
    set_shared(project, "audio", path);
    return ok;
}

// One that goes by a name stays one stage, until the user opens it up. A file is opened up at once.
static bool add_look(json_t *project, const char *look, const char *seed, Error *error) {
    json_t *stages = json_object_get(project, "stages");
    json_t *opened = studio_look_open(look, seed ? seed : "1", true, error);
    if (!opened)
        return false;
    bool is_named = builtin_look(look) || text_same_name(look, "random") || access(look, F_OK) != 0;
    json_array_append_new(stages, json_pack("{ss so si s{}}", "tool", is_named ? look : "look", "title",
                                            studio_json_text(text_base_name(look)), "depth", 0, "options"));
    for (size_t i = 0; !is_named && i < json_array_size(json_object_get(opened, "stages")); i++) {
        json_t *stage = json_array_get(json_object_get(opened, "stages"), i);
        json_object_set_new(stage, "depth", json_integer(json_integer_value(json_object_get(stage, "depth")) + 1));
        json_array_append(stages, stage);
    }
    if (!is_named)
        json_object_update_missing(json_object_get(project, "shared"), json_object_get(opened, "shared"));
    json_decref(opened);
    return true;
}

// They are the user's own, so what they name has been named. One that is broken says so when it is tried.
static void admit_own_looks(void) {
    for (const char *const *name = look_names(); *name; name++)
        if (!builtin_look(*name))
            json_decref(studio_look_open(*name, "1", true, &(Error){0}));
}

static bool add_sample(json_t *project, Error *error) {
    char path[PATH_MAX];
    if (!studio_files_drop_path(STUDIO_SAMPLE_NAME, path, error) || !studio_sample_write(path, error))
        return false;
    json_t *file = studio_files_add(STUDIO_SAMPLE_NAME, path, error);
    json_decref(file);
    json_object_set_new(project, "source", json_string(STUDIO_SAMPLE_NAME));
    return file;
}

static bool fill_project(Studio *studio, StudioOpening opening, Error *error) {
    json_t *project = studio->project;
    for (int i = 0; i < opening.files.count; i++)
        if (!add_named(project, opening.files.items[i], i == 0, error))
            return false;
    if (opening.audio && !add_song(project, opening.audio, error))
        return false;
    if (opening.seed)
        set_shared(project, "seed", opening.seed);
    if (opening.look && !add_look(project, opening.look, opening.seed, error))
        return false;
    admit_own_looks();
    studio->has_sample = !json_object_get(project, "source");
    return !studio->has_sample || add_sample(project, error);
}

bool studio_open_first_project(Studio *studio, StudioOpening opening, Error *error) {
    studio->project = json_pack("{s[] s{}}", "stages", "shared");
    studio_files_trust_thread(true);
    bool ok = fill_project(studio, opening, error);
    studio_files_trust_thread(false);
    return ok;
}
