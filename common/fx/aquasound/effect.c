#include "fx/aquasound/effect.h"

#include "base/budget.h"
#include "base/log.h"
#include "base/maths.h"
#include "base/text.h"
#include "fx/aquasound/patch/emotion.h"
#include "fx/aquasound/patch/game.h"
#include "fx/aquasound/patch/presets.h"
#include "fx/aquasound/plot.h"
#include "fx/aquasound/scene/scene_text.h"
#include "fx/aquasound/synth/patch_sound.h"
#include "fx/aquasound/take_name.h"
#include "fx/aquasound/take_source.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_COUNT = 10000, STEM_BYTES = 200, NAME_SIZE = NAME_MAX + 1, LONGEST_LOOP_SECONDS = 1800 };
enum { BYTES_A_SAMPLE = sizeof(float) + sizeof(int16_t), BYTES_A_STAGED_SAMPLE = 5 * sizeof(float) };

enum { TO_PATCH, TO_SVG };
static const OwnFormat formats[] = {[TO_PATCH] = {"patch", "ini"}, [TO_SVG] = {"svg", "svg"}, {0}};

typedef struct {
    TakeSource take_source;
    char names[MAX_COUNT][NAME_SIZE];
    const char *items[MAX_COUNT];
} AquasoundShared;

static bool list_presets(Buffer *text, Error *error) {
    for (int i = 0; preset_names[i]; i++)
        if (!buffer_printf(text, error, "%-13s %s\n", preset_names[i], preset_summary(i)))
            return false;
    return true;
}

#define AT(field) OPTION_AT(AquasoundParams, field)
static const Option options[] = {
    {"preset", AT(preset), "NAME", "play a built-in creature or scene", .choices = preset_names},
    {"list-presets", AT(list_presets), NULL, "describe the presets", .unsaved = true, .print = list_presets},
    {"random", AT(random), NULL, "invent a creature from the seed"},
    {"kind", AT(kind), "NAME", "invent a game effect from the seed", .choices = game_kind_names},
    {"count", AT(count), "N", "make N sounds, each with the next seed", .initial = "1", .min = 1, .max = MAX_COUNT,
     .unit = UNIT_COUNT},
    {"combine", AT(combine), "FILE|PRESET", "cross the sound with this one", .choices = preset_names,
     .asset = ASSET_TEXT, .max_bytes = MAX_PATCH_BYTES},
    {"combine-mode", AT(combine_mode), "MODE", "deal out pieces of the parents, or blend them", .initial = "splice",
     OPTION_CHOICES("splice", "morph")},
    {"mix", AT(mix), "SHARE", "how much comes from --combine", .initial = "0.5", .min = 0, .max = 1,
     .unit = UNIT_SHARE},
    {"mutate", AT(mutate), "AMOUNT", "vary the sound by the seed", .initial = "0", .min = 0, .max = 1,
     .unit = UNIT_AMOUNT},
    {"set", AT(set), "KEY=VALUE", "set a key, such as formant1.freq=700; may be repeated"},
    {"emote", AT(emotion), "NAME", "play the sound with an emotion", .choices = emotion_names},
    {"intensity", AT(intensity), "AMOUNT", "strength of the emotion", .initial = "1", .min = 0, .max = 2,
     .unit = UNIT_AMOUNT},
    {"water", AT(water), "AMOUNT", "underwater echo (default: the patch's)", .min = 0, .max = 1, .unit = UNIT_AMOUNT},
    {"distance", AT(placement.distance), "AMOUNT", "how far off it is: duller and wetter", .initial = "0", .min = 0,
     .max = 1, .unit = UNIT_AMOUNT},
    {"stereo", AT(placement.width), "WIDTH", "make two channels, this wide", .min = 0, .max = 1, .unit = UNIT_SHARE},
    {"seamless", AT(placement.loop_seconds), "SECONDS", "make a loop of this length", .min = 0.05,
     .max = LONGEST_LOOP_SECONDS, .unit = UNIT_SECONDS},
    {"name", AT(name), "PATTERN", "name a batch's files, from {preset}, {emote} and {seed}"},
    {0},
};

static bool fill_name(const AquasoundParams *params, const char *source, uint64_t seed, char *name, Error *error) {
    NameFields fields = {source, params->emotion == OPTION_UNSET ? "neutral" : emotion_names[params->emotion], seed};
    return take_name_fill(params->name, fields, name, error) || FAIL_IN(error, "--name");
}

static bool check(const void *values, const OptionStates *states, Error *error) {
    (void)states;
    const AquasoundParams *params = values;
    for (int i = 0; i < params->set.count; i++) {
        if (!scene_check_assignment(params->set.items[i], error)) {
            error->kind = ERROR_USAGE;
            return FAIL_IN(error, "--set");
        }
    }
    if (!params->name)
        return true;
    char name[NAME_SIZE];
    if (!fill_name(params, "x", 0, name, error))
        return false;
    if (params->count > 1 && !strstr(params->name, "{seed}"))
        return FAIL_USAGE(error, "--name: the names of %d sounds would clash; add {seed}", params->count);
    return true;
}

static bool check_operands(const SoundSetup *setup, Error *error) {
    const AquasoundParams *params = setup->params;
    int operands = setup->host->operands.count;
    bool shares_output = (params->count > 1 || operands > 1) && !setup->parts_takes;
    if ((params->preset != OPTION_UNSET) + params->random + (params->kind != OPTION_UNSET) + (operands > 0) > 1)
        return FAIL_USAGE(
            error, "give only one of a patch file, --preset, --kind and --random; --combine adds a second sound");
    if (params->count > 1 && operands > 1)
        return FAIL_USAGE(error, "--count takes one patch, not several");
    if (shares_output && setup->own_format != FORMAT_IS_AUDIO)
        return FAIL_USAGE(error, "a patch or a plot holds one sound; use -d DIR for several");
    if (shares_output && !isnan(params->placement.loop_seconds))
        return FAIL_USAGE(error, "a file holds one loop; use -d DIR for several");
    if (params->name && !setup->parts_takes)
        return FAIL_USAGE(error, "--name names the files of a batch; give -d DIR");
    return true;
}

// Without a pattern, files are named after the patch, and with --count after the seed too.
static bool name_takes(SoundSetup *setup, Error *error) {
    const AquasoundParams *params = setup->params;
    AquasoundShared *shared = setup->shared;
    const char *stem = shared->take_source.stem;
    int length = min_int((int)text_stem_length(stem), STEM_BYTES);
    for (int i = 0; i < params->count; i++) {
        uint64_t seed = setup->host->seed + (uint64_t)i;
        snprintf(shared->names[i], NAME_SIZE, params->count > 1 ? "%.*s-%03" PRIu64 : "%.*s", length, stem, seed);
        if (params->name && !fill_name(params, stem, seed, shared->names[i], error))
            return false;
        shared->items[i] = shared->names[i];
    }
    setup->plan.items = (TextList){params->count, shared->items};
    return true;
}

// A name that is too long is reported, and the file keeps its own.
static void name_output(const SoundSetup *setup, const char *input, char stem[NAME_MAX + 1]) {
    const AquasoundParams *params = setup->params;
    Error error;
    if (params->name && !fill_name(params, text_base_name(input), setup->host->seed, stem, &error))
        log_note("%s: %s", input, error.text);
}

static int rate_of(const SoundSetup *setup) {
    return setup->rate ? setup->rate : PATCH_SOUND_RATE;
}

// Sizes up every take before any is rendered.
static bool check_total_length(const SoundSetup *setup, Error *error) {
    const AquasoundParams *params = setup->params;
    const AquasoundShared *shared = setup->shared;
    int count = setup->plan.items.count;
    SoundScene take = {0};
    double total = 0;
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        ok = take_source_make(&shared->take_source, setup, i, NULL, &take, error);
        if (ok)
            total += placement_seconds(&take, params->placement);
        if (ok && total > PATCH_MAX_SECONDS && !setup->parts_takes)
            ok = FAIL(error, "%d sounds in one output pass the limit of one hour; use -d DIR", count);
    }
    scene_free(&take);
    return ok;
}

static bool open_effect(SoundSetup *setup, Error *error) {
    const AquasoundParams *params = setup->params;
    AquasoundShared *shared = setup->shared;
    TextList operands = setup->host->operands;
    if (!check_operands(setup, error))
        return false;
    setup->plan.extensions = "ini patch scene";
    setup->plan.reads_files =
        operands.count > 1 || (operands.count == 1 && params->count == 1 && strcmp(operands.items[0], "-") != 0);
    if (!take_source_load(&shared->take_source, setup, error))
        return false;
    if (setup->plan.reads_files)
        return true;
    return name_takes(setup, error) && (params->count == 1 || check_total_length(setup, error));
}

static void close_effect(void *data) {
    AquasoundShared *shared = data;
    take_source_free(&shared->take_source);
}

static bool plot(const SoundJob *job, const SoundScene *take, Error *error) {
    if (!take->is_lone_patch)
        return FAIL_USAGE(error, "%s: svg plots one patch; draw a scene as png", job->label);
    Sound sound = {.rate = rate_of(job->setup), .channels = 1};
    bool ok = patch_sound_render(&take->layers[0].patch, &sound, error) &&
              plot_patch(&take->layers[0].patch, &sound, job->bytes, error);
    sound_free(&sound);
    return ok;
}

// Ambiences that follow each other in one output are no loop.
static SoundPlacement placement_of(const SoundSetup *setup, const SoundScene *take) {
    const AquasoundParams *params = setup->params;
    SoundPlacement placement = params->placement;
    if (preset_loops(params->preset) && isnan(placement.loop_seconds) && (params->count == 1 || setup->parts_takes))
        placement.loop_seconds = take->values[SCENE_DURATION];
    return placement;
}

// A take's length is not known until it is made, so its memory is claimed here.
static bool play(const SoundJob *job, const SoundScene *take, Error *error) {
    const AquasoundParams *params = job->setup->params;
    job->sound->rate = rate_of(job->setup);
    int bytes = isnan(params->placement.width) && take->is_lone_patch ? BYTES_A_SAMPLE : BYTES_A_STAGED_SAMPLE;
    int64_t claim = budget_reserve(placement_seconds(take, params->placement) * job->sound->rate * bytes);
    bool ok = job->setup->own_format == TO_SVG
                  ? plot(job, take, error)
                  : placement_render(take, placement_of(job->setup, take), job->sound, error);
    budget_release(claim);
    return ok;
}

static void describe(const SoundJob *job, const SoundScene *take) {
    const AquasoundParams *params = job->setup->params;
    const Contour *pitch = &take->layers[0].patch.controls[VOICE][VOICE_PITCH];
    double seconds = placement_seconds(take, params->placement);
    if (take->is_lone_patch)
        LOG_VERBOSE("%s: %.2f s, pitch %.5g to %.5g Hz", job->label, seconds, contour_lowest(pitch),
                    contour_highest(pitch));
    else
        LOG_VERBOSE("%s: %.2f s, %d layers, %d themes", job->label, seconds, take->layer_count, take->theme_count);
}

static bool render(const SoundJob *job, Error *error) {
    const SoundSetup *setup = job->setup;
    const AquasoundShared *shared = setup->shared;
    SoundScene take = {0};
    bool ok = take_source_make(&shared->take_source, setup, job->index, setup->plan.reads_files ? job->name : NULL,
                               &take, error);
    if (ok)
        ok = setup->own_format == TO_PATCH ? scene_write(&take, job->bytes, error) : play(job, &take, error);
    if (ok)
        describe(job, &take);
    scene_free(&take);
    return ok;
}

const SoundGenerator aquasound_effect = {
    .command = {"aquasound-render", "Synthesize sea creatures and game effects that combine and emote.",
                "aquasound-render --preset whale --combine dolphin --emote sad > call.wav", "[PATCH]...",
                .options = options, .params_size = sizeof(AquasoundParams), .check = check},
    .formats = formats,
    .shared_size = sizeof(AquasoundShared),
    .open = open_effect,
    .close = close_effect,
    .name_output = name_output,
    .render = render,
};
