#include "fx/aquasound/effect.h"

#include "base/budget.h"
#include "base/log.h"
#include "base/maths.h"
#include "base/text.h"
#include "fx/aquasound/creatures.h"
#include "fx/aquasound/emotion.h"
#include "fx/aquasound/lineage.h"
#include "fx/aquasound/patch_text.h"
#include "fx/aquasound/performance.h"
#include "fx/aquasound/plot.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_COUNT = 10000, STEM_BYTES = 200, NAME_SIZE = STEM_BYTES + 24 };
enum { BYTES_A_SAMPLE = sizeof(float) + sizeof(int16_t) };

enum { TO_PATCH, TO_SVG };
static const OwnFormat formats[] = {[TO_PATCH] = {"patch", "ini"}, [TO_SVG] = {"svg", "svg"}, {0}};

typedef struct {
    Lineage lineage;
    char names[MAX_COUNT][NAME_SIZE];
    const char *items[MAX_COUNT];
} AquasoundShared;

static bool list_presets(Buffer *text, Error *error) {
    for (int i = 0; creature_names[i]; i++)
        if (!buffer_printf(text, error, "%-12s %s\n", creature_names[i], creature_summary(i)))
            return false;
    return true;
}

#define AT(field) OPTION_AT(AquasoundParams, field)
static const Option options[] = {
    {"preset", AT(preset), "NAME", "play a built-in creature", .choices = creature_names},
    {"list-presets", AT(list_presets), NULL, "describe the presets", .unsaved = true, .print = list_presets},
    {"random", AT(random), NULL, "invent a creature from the seed"},
    {"count", AT(count), "N", "make N sounds, each with the next seed", .initial = "1", .min = 1, .max = MAX_COUNT},
    {"combine", AT(combine), "FILE|PRESET", "cross the sound with this one", .choices = creature_names,
     .input = INPUT_TEXT, .max_bytes = MAX_PATCH_BYTES},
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

static bool check(const void *values, const OptionStates *states, Error *error) {
    (void)states;
    const AquasoundParams *params = values;
    Patch trial = {0};
    bool ok = patch_reset(&trial, error);
    if (ok && !lineage_assign(&trial, params->set, error))
        ok = FAIL_IN(error, "--set");
    patch_free(&trial);
    return ok;
}

static bool check_operands(const SoundSetup *setup, Error *error) {
    const AquasoundParams *params = setup->params;
    int operands = setup->host->operands.count;
    if ((params->preset != OPTION_UNSET) + params->random + (operands > 0) > 1)
        return FAIL_USAGE(error, "give only one of a patch file, --preset and --random; --combine adds a second sound");
    if (params->count > 1 && operands > 1)
        return FAIL_USAGE(error, "--count takes one patch, not several");
    if ((params->count > 1 || operands > 1) && setup->own_format != FORMAT_IS_AUDIO && !setup->host->is_batch)
        return FAIL_USAGE(error, "a patch or a plot holds one sound; use -d DIR for several");
    return true;
}

// Files are named after the patch, and with --count after the seed too.
static void name_takes(SoundSetup *setup, int count) {
    AquasoundShared *shared = setup->shared;
    const char *stem = shared->lineage.stem;
    int length = min_int((int)text_stem_length(stem), STEM_BYTES);
    for (int i = 0; i < count; i++) {
        snprintf(shared->names[i], NAME_SIZE, count > 1 ? "%.*s-%03" PRIu64 : "%.*s", length, stem,
                 setup->host->seed + (uint64_t)i);
        shared->items[i] = shared->names[i];
    }
    setup->plan.items = (TextList){count, shared->items};
}

static int rate_of(const SoundSetup *setup) {
    return setup->rate ? setup->rate : PERFORMANCE_RATE;
}

// Sizes up every take before any is rendered.
static bool check_total_length(const SoundSetup *setup, Error *error) {
    const AquasoundShared *shared = setup->shared;
    int count = setup->plan.items.count;
    Patch patch = {0};
    double total = 0;
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        ok = lineage_make_patch(&shared->lineage, setup, i, NULL, &patch, error);
        if (ok)
            total += performance_seconds(&patch);
        if (ok && total > PATCH_MAX_SECONDS && !setup->host->is_batch)
            ok = FAIL(error, "%d sounds in one output pass the limit of one hour; use -d DIR", count);
    }
    patch_free(&patch);
    return ok;
}

static bool open_effect(SoundSetup *setup, Error *error) {
    const AquasoundParams *params = setup->params;
    AquasoundShared *shared = setup->shared;
    TextList operands = setup->host->operands;
    if (!check_operands(setup, error))
        return false;
    setup->plan.extensions = "ini patch";
    setup->plan.reads_files =
        operands.count > 1 || (operands.count == 1 && params->count == 1 && strcmp(operands.items[0], "-") != 0);
    if (!lineage_load(&shared->lineage, setup, error))
        return false;
    if (setup->plan.reads_files)
        return true;
    name_takes(setup, params->count);
    return params->count == 1 || check_total_length(setup, error);
}

static void close_effect(void *data) {
    AquasoundShared *shared = data;
    lineage_free(&shared->lineage);
}

// A take's length is not known until its patch is made, so its memory is claimed here.
static bool play(const SoundJob *job, const Patch *patch, Error *error) {
    bool plots = job->setup->own_format == TO_SVG;
    Sound plotted = {.channels = 1};
    Sound *sound = plots ? &plotted : job->sound;
    sound->rate = rate_of(job->setup);
    int64_t claim = budget_reserve(performance_seconds(patch) * sound->rate * BYTES_A_SAMPLE);
    bool ok = performance_render(patch, sound, error);
    if (ok && plots)
        ok = plot_patch(patch, sound, job->bytes, error);
    sound_free(&plotted);
    budget_release(claim);
    return ok;
}

static bool render(const SoundJob *job, Error *error) {
    const SoundSetup *setup = job->setup;
    const AquasoundShared *shared = setup->shared;
    Patch patch = {0};
    bool ok = lineage_make_patch(&shared->lineage, setup, job->index, setup->plan.reads_files ? job->name : NULL,
                                 &patch, error);
    if (ok)
        ok = setup->own_format == TO_PATCH ? patch_write(&patch, job->bytes, error) : play(job, &patch, error);
    if (ok)
        LOG_VERBOSE("%s: %.2f s, pitch %.5g to %.5g Hz", job->label, performance_seconds(&patch),
                    contour_lowest(&patch.controls[VOICE][VOICE_PITCH]),
                    contour_highest(&patch.controls[VOICE][VOICE_PITCH]));
    patch_free(&patch);
    return ok;
}

const SoundEffect aquasound_effect = {
    .command = {"aquasound-render", "Synthesize sea-creature sounds that combine and emote.",
                "aquasound-render --preset whale --combine dolphin --emote sad > call.wav", "[PATCH]...",
                .options = options, .params_size = sizeof(AquasoundParams), .check = check},
    .formats = formats,
    .shared_size = sizeof(AquasoundShared),
    .open = open_effect,
    .close = close_effect,
    .render = render,
};
