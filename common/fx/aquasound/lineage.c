#include "fx/aquasound/lineage.h"

#include "base/maths.h"
#include "base/text.h"
#include "fx/aquasound/creatures.h"
#include "fx/aquasound/emotion.h"
#include "fx/aquasound/patch_text.h"
#include "fx/aquasound/performance.h"

#include <string.h>

static bool parse_patch(const Input *input, Patch *patch, Error *error) {
    if (!patch_read(input_text(input), patch, error))
        return FAIL_IN(error, "%s", input->label);
    return true;
}

// With TERMINAL_EMPTY, empty input leaves the patch empty. *label outlives the call.
static bool load_patch(const EffectHost *host, const char *name, TerminalRule terminal, Patch *patch,
                       const char **label, Error *error) {
    InputRequest request = {.kind = INPUT_TEXT, .name = name, .max_bytes = MAX_PATCH_BYTES, .terminal = terminal};
    Input input;
    bool ok = host->read(host, request, &input, error);
    if (ok && (input.bytes.size > 0 || terminal != TERMINAL_EMPTY))
        ok = parse_patch(&input, patch, error);
    *label = input.label;
    input_free(&input);
    return ok;
}

static bool load_mate(const Input *combine, Patch *mate, Error *error) {
    int preset = text_find_name(creature_names, combine->name);
    return preset >= 0 ? creature_load(preset, mate, error) : parse_patch(combine, mate, error);
}

// The one patch of a run: an operand, a preset, what standard input holds, or else the first preset.
static bool load_parent(Lineage *lineage, const SoundSetup *setup, Error *error) {
    const AquasoundParams *params = setup->params;
    const EffectHost *host = setup->host;
    bool is_named = host->operands.count > 0;
    const char *name = is_named ? host->operands.items[0] : "-";
    if (is_named || params->preset == OPTION_UNSET) {
        if (!load_patch(host, name, is_named ? TERMINAL_REFUSE : TERMINAL_EMPTY, &lineage->patch, &lineage->label,
                        error))
            return false;
        lineage->stem = strcmp(name, "-") == 0 ? "sound" : text_base_name(name);
    }
    if (lineage->patch.has[VOICE])
        return true;
    int preset = max_int(params->preset, 0);
    lineage->label = creature_names[preset];
    lineage->stem = creature_names[preset];
    return creature_load(preset, &lineage->patch, error);
}

bool lineage_load(Lineage *lineage, const SoundSetup *setup, Error *error) {
    const AquasoundParams *params = setup->params;
    lineage->label = "random";
    lineage->stem = "random";
    if (params->combine.name && !load_mate(&params->combine, &lineage->mate, error))
        return false;
    if (setup->plan.reads_files || params->random)
        return true;
    return load_parent(lineage, setup, error);
}

void lineage_free(Lineage *lineage) {
    patch_free(&lineage->patch);
    patch_free(&lineage->mate);
}

bool lineage_assign(Patch *patch, TextList assignments, Error *error) {
    for (int i = 0; i < assignments.count; i++) {
        if (!patch_assign(patch, assignments.items[i], error)) {
            error->kind = ERROR_USAGE;
            return false;
        }
    }
    return true;
}

// A patch without a seed takes the run's, and so does every sound of a series but the first.
static void give_seed(Patch *patch, uint64_t seed, bool always) {
    if (always || patch_number(patch, VOICE, VOICE_SEED) == SEED_UNSET)
        patch_put(patch, VOICE, VOICE_SEED, (uint32_t)seed);
}

static bool cross(const AquasoundParams *params, const Patch *other, uint64_t seed, bool reseed, Patch *patch,
                  Error *error) {
    Patch mate = {0};
    bool ok = patch_copy(&mate, other, error);
    if (ok) {
        give_seed(&mate, seed, reseed);
        ok = breed_combine(patch, &mate, params->combine_mode, params->mix, seed, error);
    }
    patch_free(&mate);
    return ok;
}

bool lineage_make_patch(const Lineage *lineage, const SoundSetup *setup, int index, const char *file, Patch *patch,
                        Error *error) {
    const AquasoundParams *params = setup->params;
    const char *label = lineage->label;
    uint64_t seed = setup->host->seed + (uint64_t)(file ? 0 : index);
    bool reseed = !file && index > 0;
    bool begun;
    if (file)
        begun = load_patch(setup->host, file, TERMINAL_READ, patch, &label, error);
    else if (params->random)
        begun = creature_invent(seed, patch, error);
    else
        begun = patch_copy(patch, &lineage->patch, error);
    if (!begun)
        return false;
    give_seed(patch, seed, reseed);
    if (params->combine.name && !cross(params, &lineage->mate, seed, reseed, patch, error))
        return false;
    breed_mutate(patch, params->mutate, seed);
    if (!lineage_assign(patch, params->set, error))
        return false;
    if (params->emotion != OPTION_UNSET && !emotion_apply(patch, params->emotion, params->intensity, error))
        return false;
    if (!isnan(params->water))
        patch_put(patch, VOICE, VOICE_WATER, params->water);
    if (!performance_check(patch, error))
        return FAIL_IN(error, "%s", label);
    return true;
}
