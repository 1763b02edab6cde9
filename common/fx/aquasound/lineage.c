#include "fx/aquasound/lineage.h"

#include "base/random.h"
#include "base/text.h"
#include "fx/aquasound/call_schedule.h"
#include "fx/aquasound/creatures.h"
#include "fx/aquasound/emotion.h"
#include "fx/aquasound/game.h"
#include "fx/aquasound/patch_text.h"
#include "fx/aquasound/performance.h"
#include "fx/aquasound/presets.h"
#include "fx/aquasound/seascape_text.h"

#include <string.h>

typedef struct {
    const EffectHost *host;
    const char *name;
} SceneFile;

static bool load_layer_patch(const void *context, const char *name, Patch *patch, Error *error) {
    const SceneFile *file = context;
    InputRequest request = {.kind = INPUT_TEXT, .name = name, .named_in = file->name, .max_bytes = MAX_PATCH_BYTES};
    Input input;
    bool ok = file->host->read(file->host, request, &input, error);
    if (ok && !patch_read(input_text(&input), patch, error))
        ok = FAIL_IN(error, "%s", name);
    input_free(&input);
    return ok;
}

static bool parse(const EffectHost *host, const Input *input, Seascape *scene, Error *error) {
    SceneFile file = {host, input->name};
    if (!seascape_read(input_text(input), (PatchLoader){load_layer_patch, &file}, scene, error))
        return FAIL_IN(error, "%s", input->label);
    return true;
}

// With TERMINAL_EMPTY, empty input leaves the scene empty. *label outlives the call.
static bool load_file(const EffectHost *host, const char *name, TerminalRule terminal, Seascape *scene,
                      const char **label, Error *error) {
    InputRequest request = {.kind = INPUT_TEXT, .name = name, .max_bytes = MAX_PATCH_BYTES, .terminal = terminal};
    Input input;
    bool ok = host->read(host, request, &input, error);
    if (ok && (input.bytes.size > 0 || terminal != TERMINAL_EMPTY))
        ok = parse(host, &input, scene, error);
    *label = input.label;
    input_free(&input);
    return ok;
}

static bool load_mate(const EffectHost *host, const Input *combine, Seascape *mate, Error *error) {
    int preset = text_find_name(preset_names, combine->name);
    return preset >= 0 ? preset_load(preset, mate, error) : parse(host, combine, mate, error);
}

// The one parent of a run: an operand, a preset, what standard input holds, or else the first preset.
static bool load_parent(Lineage *lineage, const SoundSetup *setup, Error *error) {
    const AquasoundParams *params = setup->params;
    const EffectHost *host = setup->host;
    bool is_named = host->operands.count > 0;
    const char *name = is_named ? host->operands.items[0] : "-";
    if (is_named || params->preset == OPTION_UNSET) {
        if (!load_file(host, name, is_named ? TERMINAL_REFUSE : TERMINAL_EMPTY, &lineage->parent, &lineage->label,
                       error))
            return false;
        lineage->stem = strcmp(name, "-") == 0 ? "sound" : text_base_name(name);
    }
    if (lineage->parent.layer_count > 0)
        return true;
    int preset = max_int(params->preset, 0);
    lineage->label = preset_names[preset];
    lineage->stem = preset_names[preset];
    return preset_load(preset, &lineage->parent, error);
}

bool lineage_load(Lineage *lineage, const SoundSetup *setup, Error *error) {
    const AquasoundParams *params = setup->params;
    lineage->label = params->kind == OPTION_UNSET ? "random" : game_kind_names[params->kind];
    lineage->stem = lineage->label;
    if (params->combine.name && !load_mate(setup->host, &params->combine, &lineage->mate, error))
        return false;
    if (setup->plan.reads_files || params->random || params->kind != OPTION_UNSET)
        return true;
    return load_parent(lineage, setup, error);
}

void lineage_free(Lineage *lineage) {
    seascape_free(&lineage->parent);
    seascape_free(&lineage->mate);
}

// What has no seed takes the run's, and so does every sound of a series but the first.
static void give_seed(Seascape *scene, uint64_t seed, bool always) {
    double *own = scene->is_lone_patch ? &scene->layers[0].patch.controls[VOICE][VOICE_SEED].points[0].value
                                       : &scene->values[SEASCAPE_SEED];
    if (always || *own == SEED_UNSET)
        *own = (uint32_t)seed;
}

static uint64_t seed_of_layer(const Seascape *scene, const SeaLayer *layer, uint64_t seed) {
    return scene->is_lone_patch ? seed : random_key_of_text(seed, layer->name);
}

// Each living layer is crossed with the mate's next, round and round.
static bool cross_layers(Seascape *scene, const Seascape *mate, BreedMode mode, double mix, uint64_t seed,
                         Error *error) {
    const Patch *mates[SEASCAPE_MAX_LAYERS];
    int count = 0, dealt = 0;
    for (int i = 0; i < mate->layer_count; i++)
        if (layer_is_alive(&mate->layers[i]))
            mates[count++] = &mate->layers[i].patch;
    for (SeaLayer *layer = scene->layers; count > 0 && layer < scene->layers + scene->layer_count; layer++)
        if (layer_is_alive(layer) &&
            !breed_combine(&layer->patch, mates[dealt++ % count], mode, mix, seed_of_layer(scene, layer, seed), error))
            return false;
    return true;
}

// A patch that is crossed with a scene gives a scene.
static bool cross(const AquasoundParams *params, const Seascape *other, uint64_t seed, bool reseed, Seascape *take,
                  Error *error) {
    if (params->mix == 0)
        return true;
    Seascape mate = {0};
    bool ok = seascape_copy(&mate, other, error);
    if (ok)
        give_seed(&mate, seed, reseed);
    if (ok && take->is_lone_patch && !mate.is_lone_patch)
        ok = cross_layers(&mate, take, params->combine_mode, 1 - params->mix, seed, error) &&
             seascape_copy(take, &mate, error);
    else if (ok)
        ok = cross_layers(take, &mate, params->combine_mode, params->mix, seed, error);
    seascape_free(&mate);
    return ok;
}

static bool alter(const AquasoundParams *params, uint64_t seed, Seascape *take, Error *error) {
    SeaLayer *end = take->layers + take->layer_count;
    for (SeaLayer *layer = take->layers; layer < end; layer++)
        if (layer_is_alive(layer))
            breed_mutate(&layer->patch, params->mutate, seed_of_layer(take, layer, seed));
    for (int i = 0; i < params->set.count; i++) {
        if (!seascape_assign(take, params->set.items[i], error)) {
            error->kind = ERROR_USAGE;
            return false;
        }
    }
    for (SeaLayer *layer = take->layers; params->emotion != OPTION_UNSET && layer < end; layer++)
        if (layer_is_alive(layer) && !emotion_apply(&layer->patch, params->emotion, params->intensity, error))
            return false;
    if (!isnan(params->water) && take->is_lone_patch)
        patch_put(&take->layers[0].patch, VOICE, VOICE_WATER, params->water);
    else if (!isnan(params->water))
        take->values[SEASCAPE_WATER] = params->water;
    return true;
}

static bool check_limits(const Seascape *take, Staging staging, Error *error) {
    for (int i = 0; i < take->layer_count; i++)
        if (!performance_check(&take->layers[i].patch, error))
            return false;
    return take->is_lone_patch || call_schedule_check(take, staging_seconds(take, staging), error);
}

bool lineage_make(const Lineage *lineage, const SoundSetup *setup, int index, const char *file, Seascape *take,
                  Error *error) {
    const AquasoundParams *params = setup->params;
    const char *label = lineage->label;
    uint64_t seed = setup->host->seed + (uint64_t)(file ? 0 : index);
    bool reseed = !file && index > 0;
    bool begun;
    if (file)
        begun = load_file(setup->host, file, TERMINAL_READ, take, &label, error);
    else if (params->random)
        begun = creature_invent(seed, seascape_begin_lone_patch(take), error);
    else if (params->kind != OPTION_UNSET)
        begun = game_invent(params->kind, seed, seascape_begin_lone_patch(take), error);
    else
        begun = seascape_copy(take, &lineage->parent, error);
    if (!begun)
        return false;
    give_seed(take, seed, reseed);
    if ((params->combine.name && !cross(params, &lineage->mate, seed, reseed, take, error)) ||
        !alter(params, seed, take, error))
        return false;
    return check_limits(take, params->staging, error) || FAIL_IN(error, "%s", label);
}
