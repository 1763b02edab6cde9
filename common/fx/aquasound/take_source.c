#include "fx/aquasound/take_source.h"

#include "base/random.h"
#include "base/text.h"
#include "fx/aquasound/patch/creatures.h"
#include "fx/aquasound/patch/emotion.h"
#include "fx/aquasound/patch/game.h"
#include "fx/aquasound/patch/patch_text.h"
#include "fx/aquasound/patch/presets.h"
#include "fx/aquasound/scene/call_schedule.h"
#include "fx/aquasound/scene/scene_text.h"
#include "fx/aquasound/synth/patch_sound.h"

#include <string.h>

typedef struct {
    const EffectHost *host;
    const char *name;
} SceneFile;

static bool load_layer_patch(const void *context, const char *name, Patch *patch, Error *error) {
    const SceneFile *file = context;
    AssetRequest request = {.kind = ASSET_TEXT, .name = name, .named_in = file->name, .max_bytes = MAX_PATCH_BYTES};
    Asset input;
    bool ok = file->host->read(file->host, request, &input, error);
    if (ok && !patch_read(asset_text(&input), patch, error))
        ok = FAIL_IN(error, "%s", name);
    asset_free(&input);
    return ok;
}

static bool parse(const EffectHost *host, const Asset *input, SoundScene *scene, Error *error) {
    SceneFile file = {host, input->name};
    if (!scene_read(asset_text(input), (PatchLoader){load_layer_patch, &file}, scene, error))
        return FAIL_IN(error, "%s", input->label);
    return true;
}

// With TERMINAL_EMPTY, empty input leaves the scene empty. *label outlives the call.
static bool load_file(const EffectHost *host, const char *name, TerminalRule terminal, SoundScene *scene,
                      const char **label, Error *error) {
    AssetRequest request = {.kind = ASSET_TEXT, .name = name, .max_bytes = MAX_PATCH_BYTES, .terminal = terminal};
    Asset input;
    bool ok = host->read(host, request, &input, error);
    if (ok && (input.bytes.size > 0 || terminal != TERMINAL_EMPTY))
        ok = parse(host, &input, scene, error);
    *label = input.label;
    asset_free(&input);
    return ok;
}

static bool load_mate(const EffectHost *host, const Asset *combine, SoundScene *mate, Error *error) {
    int preset = text_find_name(preset_names, combine->name);
    return preset >= 0 ? preset_load(preset, mate, error) : parse(host, combine, mate, error);
}

// The one parent of a run: an operand, a preset, what standard input holds, or else the first preset.
static bool load_parent(TakeSource *take_source, const SoundSetup *setup, Error *error) {
    const AquasoundParams *params = setup->params;
    const EffectHost *host = setup->host;
    bool is_named = host->operands.count > 0;
    const char *name = is_named ? host->operands.items[0] : "-";
    if (is_named || params->preset == OPTION_UNSET) {
        if (!load_file(host, name, is_named ? TERMINAL_REFUSE : TERMINAL_EMPTY, &take_source->parent,
                       &take_source->label, error))
            return false;
        take_source->stem = strcmp(name, "-") == 0 ? "sound" : text_base_name(name);
    }
    if (take_source->parent.layer_count > 0)
        return true;
    int preset = max_int(params->preset, 0);
    take_source->label = preset_names[preset];
    take_source->stem = preset_names[preset];
    return preset_load(preset, &take_source->parent, error);
}

bool take_source_load(TakeSource *take_source, const SoundSetup *setup, Error *error) {
    const AquasoundParams *params = setup->params;
    take_source->label = params->kind == OPTION_UNSET ? "random" : game_kind_names[params->kind];
    take_source->stem = take_source->label;
    if (params->combine.name && !load_mate(setup->host, &params->combine, &take_source->mate, error))
        return false;
    if (setup->plan.reads_files || params->random || params->kind != OPTION_UNSET)
        return true;
    return load_parent(take_source, setup, error);
}

void take_source_free(TakeSource *take_source) {
    scene_free(&take_source->parent);
    scene_free(&take_source->mate);
}

// What has no seed takes the run's, and so does every sound of a series but the first.
static void give_seed(SoundScene *scene, uint64_t seed, bool always) {
    double *own = scene->is_lone_patch ? &scene->layers[0].patch.controls[VOICE][VOICE_SEED].points[0].value
                                       : &scene->values[SCENE_SEED];
    if (always || *own == SEED_UNSET)
        *own = (uint32_t)seed;
}

static uint64_t seed_of_layer(const SoundScene *scene, const SceneLayer *layer, uint64_t seed) {
    return scene->is_lone_patch ? seed : random_key_of_text(seed, layer->name);
}

// Each living layer is crossed with the mate's next, round and round.
static bool cross_layers(SoundScene *scene, const SoundScene *mate, CombineMode mode, double mix, uint64_t seed,
                         Error *error) {
    const Patch *mates[SCENE_MAX_LAYERS];
    int count = 0, dealt = 0;
    for (int i = 0; i < mate->layer_count; i++)
        if (layer_is_alive(&mate->layers[i]))
            mates[count++] = &mate->layers[i].patch;
    for (SceneLayer *layer = scene->layers; count > 0 && layer < scene->layers + scene->layer_count; layer++)
        if (layer_is_alive(layer) &&
            !patch_combine(&layer->patch, mates[dealt++ % count], mode, mix, seed_of_layer(scene, layer, seed), error))
            return false;
    return true;
}

// A patch that is crossed with a scene gives a scene.
static bool cross(const AquasoundParams *params, const SoundScene *other, uint64_t seed, bool reseed, SoundScene *take,
                  Error *error) {
    if (params->mix == 0)
        return true;
    SoundScene mate = {0};
    bool ok = scene_copy(&mate, other, error);
    if (ok)
        give_seed(&mate, seed, reseed);
    if (ok && take->is_lone_patch && !mate.is_lone_patch)
        ok = cross_layers(&mate, take, params->combine_mode, 1 - params->mix, seed, error) &&
             scene_copy(take, &mate, error);
    else if (ok)
        ok = cross_layers(take, &mate, params->combine_mode, params->mix, seed, error);
    scene_free(&mate);
    return ok;
}

static bool alter(const AquasoundParams *params, uint64_t seed, SoundScene *take, Error *error) {
    SceneLayer *end = take->layers + take->layer_count;
    for (SceneLayer *layer = take->layers; layer < end; layer++)
        if (layer_is_alive(layer))
            patch_mutate(&layer->patch, params->mutate, seed_of_layer(take, layer, seed));
    for (int i = 0; i < params->set.count; i++) {
        if (!scene_assign(take, params->set.items[i], error)) {
            error->kind = ERROR_USAGE;
            return false;
        }
    }
    for (SceneLayer *layer = take->layers; params->emotion != OPTION_UNSET && layer < end; layer++)
        if (layer_is_alive(layer) && !emotion_apply(&layer->patch, params->emotion, params->intensity, error))
            return false;
    if (!isnan(params->water) && take->is_lone_patch)
        patch_put(&take->layers[0].patch, VOICE, VOICE_WATER, params->water);
    else if (!isnan(params->water))
        take->values[SCENE_WATER] = params->water;
    return true;
}

static bool check_limits(const SoundScene *take, SoundPlacement placement, Error *error) {
    for (int i = 0; i < take->layer_count; i++)
        if (!patch_sound_check(&take->layers[i].patch, error))
            return false;
    return take->is_lone_patch || call_schedule_check(take, placement_seconds(take, placement), error);
}

bool take_source_make(const TakeSource *take_source, const SoundSetup *setup, int index, const char *file,
                      SoundScene *take, Error *error) {
    const AquasoundParams *params = setup->params;
    const char *label = take_source->label;
    uint64_t seed = setup->host->seed + (uint64_t)(file ? 0 : index);
    bool reseed = !file && index > 0;
    bool begun;
    if (file)
        begun = load_file(setup->host, file, TERMINAL_READ, take, &label, error);
    else if (params->random)
        begun = creature_invent(seed, scene_begin_lone_patch(take), error);
    else if (params->kind != OPTION_UNSET)
        begun = game_invent(params->kind, seed, scene_begin_lone_patch(take), error);
    else
        begun = scene_copy(take, &take_source->parent, error);
    if (!begun)
        return false;
    give_seed(take, seed, reseed);
    if ((params->combine.name && !cross(params, &take_source->mate, seed, reseed, take, error)) ||
        !alter(params, seed, take, error))
        return false;
    return check_limits(take, params->placement, error) || FAIL_IN(error, "%s", label);
}
