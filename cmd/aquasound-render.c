#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/help.h"
#include "cli/report.h"
#include "fx/aquasound/breed.h"
#include "fx/aquasound/creatures.h"
#include "fx/aquasound/emotion.h"
#include "fx/aquasound/patch_text.h"
#include "fx/aquasound/performance.h"
#include "fx/aquasound/plot.h"
#include "io/source.h"
#include "run/audio_tool.h"
#include "run/batch.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { TO_PATCH, TO_SVG };
enum { MAX_PATCH_BYTES = 64 << 20, MAX_COUNT = 10000, STEM_BYTES = 200, NAME_SIZE = STEM_BYTES + 24 };
enum { BYTES_A_SAMPLE = sizeof(float) + sizeof(int16_t) };

typedef struct {
    int preset, count, emotion;
    bool list_presets, random;
    const char *combine;
    BreedMode combine_mode;
    double mix, mutate, intensity, water;
    TextList set;
} Params;

typedef struct {
    Patch patch, mate; // the patch is empty when each take has its own
    const char *label; // the patch, for messages
    char names[MAX_COUNT][NAME_SIZE];
    const char *items[MAX_COUNT];
} Shared;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"preset", AT(preset), "NAME", "play a built-in creature", .choices = creature_names},
    {"list-presets", AT(list_presets), NULL, "describe the presets", .unsaved = true},
    {"random", AT(random), NULL, "invent a creature from the seed"},
    {"count", AT(count), "N", "make N sounds, each with the next seed", .initial = "1", .min = 1, .max = MAX_COUNT},
    {"combine", AT(combine), "FILE|PRESET", "cross the sound with this one", .choices = creature_names},
    {"combine-mode", AT(combine_mode), "MODE", "deal out pieces of the parents, or blend them", .initial = "splice",
     OPTION_CHOICES("splice", "morph")},
    {"mix", AT(mix), "SHARE", "how much comes from --combine", .initial = "0.5", .min = 0, .max = 1},
    {"mutate", AT(mutate), "AMOUNT", "vary the sound by the seed", .initial = "0", .min = 0, .max = 1},
    {"set", AT(set), "KEY=VALUE", "set a key, such as formant1.freq=700; may be repeated"},
    {"emote", AT(emotion), "NAME", "play the sound with an emotion", .choices = emotion_names},
    {"intensity", AT(intensity), "AMOUNT", "strength of the emotion", .initial = "1", .min = 0, .max = 2},
    {"water", AT(water), "AMOUNT", "underwater echo (default: the patch's)", .min = 0, .max = 1},
    {0},
};

static bool is_patch_file(const char *path) {
    return text_find_name((const char *const[]){"ini", "patch", NULL}, text_extension(path)) >= 0;
}

// With `is_optional`, empty input leaves the patch empty.
static bool load_patch(const char *path, bool is_optional, Patch *patch, Error *error) {
    Buffer text = {0};
    bool ok = source_load_text(path, MAX_PATCH_BYTES, &text, error) &&
              ((is_optional && text.size == 0) || patch_read((char *)text.data, patch, error) ||
               FAIL_IN(error, "%s", source_name(path)));
    buffer_free(&text);
    return ok;
}

static bool load_mate(const char *name, Patch *mate, Error *error) {
    int preset = text_find_name(creature_names, name);
    if (preset >= 0)
        return creature_load(preset, mate, error);
    if (strcmp(name, "-") != 0 && !strpbrk(name, "./") && access(name, F_OK) != 0)
        return FAIL_USAGE(error, "--combine takes a patch file or a name from --list-presets, not '%.80s'", name);
    return load_patch(name, false, mate, error);
}

static bool apply_settings(const Params *params, Patch *patch, Error *error) {
    for (int i = 0; i < params->set.count; i++)
        if (!patch_assign(patch, params->set.items[i], error)) {
            error->kind = ERROR_USAGE;
            return FAIL_IN(error, "--set");
        }
    return true;
}

static bool check_options(const Arguments *arguments, const Params *params, const AudioPlan *plan, Error *error) {
    int operands = arguments->operand_count;
    if ((params->preset != OPTION_UNSET) + params->random + (operands > 0) > 1)
        return FAIL_USAGE(error, "give only one of a patch file, --preset and --random; --combine adds a second sound");
    if (params->count > 1 && operands > 1)
        return FAIL_USAGE(error, "--count takes one patch, not several");
    if ((params->count > 1 || operands > 1) && plan->own_format != FORMAT_IS_AUDIO && !arguments->common.out_dir)
        return FAIL_USAGE(error, "a patch or a plot holds one sound; use -d DIR for several");
    Patch trial = {0};
    bool ok = patch_reset(&trial, error) && apply_settings(params, &trial, error);
    patch_free(&trial);
    return ok;
}

static bool list_presets(Buffer *text, Error *error) {
    bool ok = true;
    for (int i = 0; ok && creature_names[i]; i++)
        ok = buffer_printf(text, error, "%-12s %s\n", creature_names[i], creature_summary(i));
    return ok;
}

// The one patch of a run: an operand, a preset, what standard input holds, or else the first preset.
static bool load_shared(const Arguments *arguments, const Params *params, Shared *shared, Error *error) {
    bool is_named = arguments->operand_count > 0, is_terminal = isatty(STDIN_FILENO);
    const char *path = is_named ? arguments->operands[0] : "-";
    if (is_named && is_terminal && strcmp(path, "-") == 0)
        return help_refuse_terminal(arguments, error);
    shared->label = source_name(path);
    if ((is_named || (params->preset == OPTION_UNSET && !is_terminal)) &&
        !load_patch(path, !is_named, &shared->patch, error))
        return false;
    if (shared->patch.has[VOICE])
        return true;
    shared->label = creature_names[max_int(params->preset, 0)];
    return creature_load(max_int(params->preset, 0), &shared->patch, error);
}

// Files are named after the patch, and with --count after the seed too.
static void name_takes(const Arguments *arguments, int count, Shared *shared, AudioPlan *plan) {
    const char *stem = strcmp(shared->label, source_name("-")) == 0 ? "sound" : text_base_name(shared->label);
    size_t extension = strlen(text_extension(stem));
    int length = min_int((int)(strlen(stem) - (extension ? extension + 1 : 0)), STEM_BYTES);
    for (int i = 0; i < count; i++) {
        snprintf(shared->names[i], NAME_SIZE, count > 1 ? "%.*s-%03" PRIu64 : "%.*s", length, stem,
                 arguments->common.seed + (uint64_t)i);
        shared->items[i] = shared->names[i];
    }
    plan->items = shared->items;
    plan->item_count = count;
}

// A patch without a seed takes the run's, and so does every sound of --count but the first.
static void give_seed(Patch *patch, uint64_t seed, bool always) {
    if (always || patch_number(patch, VOICE, VOICE_SEED) == SEED_UNSET)
        patch_put(patch, VOICE, VOICE_SEED, (uint32_t)seed);
}

static bool cross(const Params *params, const Patch *other, uint64_t seed, bool reseed, Patch *patch, Error *error) {
    Patch mate = {0};
    bool ok = patch_copy(&mate, other, error);
    if (ok)
        give_seed(&mate, seed, reseed);
    ok = ok && breed_combine(patch, &mate, params->combine_mode, params->mix, seed, error);
    patch_free(&mate);
    return ok;
}

static bool make_patch(const Take *take, Patch *patch, Error *error) {
    const Params *params = take->params;
    const Shared *shared = take->plan->shared;
    bool from_file = take->plan->reads_files, reseed = !from_file && take->index > 0;
    uint64_t seed = take->arguments->common.seed + (uint64_t)(from_file ? 0 : take->index);
    if (!(from_file        ? load_patch(take->name, false, patch, error)
          : params->random ? creature_invent(seed, patch, error)
                           : patch_copy(patch, &shared->patch, error)))
        return false;
    give_seed(patch, seed, reseed);
    if (params->combine && !cross(params, &shared->mate, seed, reseed, patch, error))
        return false;
    breed_mutate(patch, params->mutate, seed);
    if (!apply_settings(params, patch, error) ||
        (params->emotion != OPTION_UNSET && !emotion_apply(patch, params->emotion, params->intensity, error)))
        return false;
    if (!isnan(params->water))
        patch_put(patch, VOICE, VOICE_WATER, params->water);
    return performance_check(patch, error) || FAIL_IN(error, "%s", from_file ? source_name(take->name) : shared->label);
}

static int rate_of(const AudioPlan *plan) {
    return plan->rate ? plan->rate : PERFORMANCE_RATE;
}

// Sizes up every take before any is rendered.
static bool measure_takes(const Arguments *arguments, const Params *params, AudioPlan *plan, Error *error) {
    Patch patch = {0};
    double total = 0, longest = 0;
    bool ok = true;
    for (int i = 0; ok && i < plan->item_count; i++) {
        ok = make_patch(&(Take){arguments, params, plan, plan->items[i], i}, &patch, error);
        double seconds = ok ? performance_seconds(&patch) : 0;
        total += seconds;
        longest = fmax(longest, seconds);
        if (ok && total > PATCH_MAX_SECONDS && !arguments->common.out_dir)
            ok = FAIL(error, "%d sounds in one output pass the limit of one hour; use -d DIR", plan->item_count);
    }
    patch_free(&patch);
    plan->take_bytes = longest * rate_of(plan) * BYTES_A_SAMPLE;
    return ok;
}

static bool start(const Arguments *arguments, const void *values, AudioPlan *plan, Error *error) {
    const Params *params = values;
    if (params->list_presets)
        return list_presets(&plan->answer, error);
    Shared *shared = plan->shared = calloc(1, sizeof *shared);
    if (!shared)
        return FAIL(error, "out of memory");
    if (!check_options(arguments, params, plan, error) ||
        (params->combine && !load_mate(params->combine, &shared->mate, error)))
        return false;
    plan->accepts = is_patch_file;
    plan->reads_files = arguments->operand_count > 1 ||
                        (arguments->operand_count && params->count == 1 && strcmp(arguments->operands[0], "-") != 0);
    if (plan->reads_files)
        return true;
    shared->label = "random";
    if (!params->random && !load_shared(arguments, params, shared, error))
        return false;
    name_takes(arguments, params->count, shared, plan);
    return params->count == 1 || measure_takes(arguments, params, plan, error);
}

static bool play(const Take *take, const Patch *patch, Error *error) {
    Sound plotted = {.channels = 1}, *sound = take->plan->own_format == TO_SVG ? &plotted : take->sound;
    sound->rate = rate_of(take->plan);
    // A file's length is not known until it is read, so its memory is claimed here.
    double bytes = take->plan->reads_files ? performance_seconds(patch) * sound->rate * BYTES_A_SAMPLE : 0;
    if (bytes > 0)
        batch_reserve(bytes);
    bool ok =
        performance_render(patch, sound, error) && (sound != &plotted || plot_patch(patch, sound, take->bytes, error));
    sound_free(&plotted);
    if (bytes > 0)
        batch_release(bytes);
    return ok;
}

static bool render(const Take *take, Error *error) {
    Patch patch = {0};
    bool ok =
        make_patch(take, &patch, error) &&
        (take->plan->own_format == TO_PATCH ? patch_write(&patch, take->bytes, error) : play(take, &patch, error));
    if (ok)
        REPORT_VERBOSE("%s: %.2f s, pitch %.5g to %.5g Hz", source_name(take->name), performance_seconds(&patch),
                       contour_lowest(&patch.controls[VOICE][VOICE_PITCH]),
                       contour_highest(&patch.controls[VOICE][VOICE_PITCH]));
    patch_free(&patch);
    return ok;
}

static void stop(void *values) {
    Shared *shared = values;
    patch_free(&shared->patch);
    patch_free(&shared->mate);
    free(shared);
}

int main(int argc, char **argv) {
    static const OwnFormat formats[] = {{"patch", "ini"}, {"svg", "svg"}, {0}};
    static const AudioTool tool = {
        .command = {"aquasound-render", "Synthesize sea-creature sounds that combine and emote.",
                    "aquasound-render --preset whale --combine dolphin --emote sad > call.wav", "[PATCH]...", options},
        .params_size = sizeof(Params),
        .formats = formats,
        .start = start,
        .render = render,
        .stop = stop,
    };
    return audio_tool_main(&tool, argc, argv);
}
