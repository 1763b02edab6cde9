#include "fx/aquasound/scene/call_schedule.h"

#include "base/array.h"
#include "base/random.h"
#include "fx/aquasound/patch/combine.h"
#include "fx/aquasound/synth/patch_sound.h"

enum { SONG_STREAM = 0x5096 };
#define GAP_OCTAVES 0.35     // that a gap in a song varies by, either way
#define PHRASE_PAUSE 2.0     // in gaps
#define QUIET_END_SHARE 0.04 // of a scene that is no loop, left for the last echoes

typedef struct {
    const SoundScene *scene;
    double seconds;
    bool is_loop;
    CallSchedule *schedule;
} Scheduler;

static uint64_t seed_of(const SoundScene *scene) {
    return (uint64_t)(int64_t)scene->values[SCENE_SEED];
}

static bool add_call(CallSchedule *schedule, ScheduledCall call, Error *error) {
    if (schedule->count == SCHEDULE_MAX_CALLS)
        return FAIL(error, "a scene holds %d calls", SCHEDULE_MAX_CALLS);
    ScheduledCall *added = ARRAY_PUSH(schedule->calls, schedule->count, error);
    if (added)
        *added = call;
    return added != NULL;
}

static double last_end(const Scheduler *scheduler) {
    return scheduler->seconds * (scheduler->is_loop ? 1 : 1 - QUIET_END_SHARE);
}

// Each call falls anywhere in a slot of its own, so that a layer leaves no long hole. The seed is keyed by the layer's
// name, so that adding a layer moves no other.
static bool scatter_layer(const Scheduler *scheduler, int index, Error *error) {
    const SceneLayer *layer = &scheduler->scene->layers[index];
    double rate = scene_layer_rate(scheduler->scene, index), length = patch_sound_seconds(&layer->patch);
    double first = 0, last = scheduler->seconds;
    if (!scheduler->is_loop && layer_is_alive(layer))
        last = fmax(last_end(scheduler) - length, 0);
    else if (!scheduler->is_loop)
        first = -length;
    int count = rate > 0 ? max_int((int)lround(rate * (scheduler->seconds - first)), 1) : 0;
    double slack = layer_is_alive(layer) ? 1 : 0.5;
    Random random = {random_key_of_text(seed_of(scheduler->scene), layer->name)};
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        double start = lerp(first, last, (i + slack * random_unit(&random)) / count);
        ok = add_call(scheduler->schedule, (ScheduledCall){index, start, random_bits(&random)}, error);
    }
    return ok;
}

// Themes follow each other, and start over, until the next unit would not fit.
static bool sing(const Scheduler *scheduler, Patch *patch, Error *error) {
    const SoundScene *scene = scheduler->scene;
    Random random = random_stream(seed_of(scene), SONG_STREAM);
    double time = 0;
    for (int turn = 0;; turn++) {
        const Theme *theme = &scene->themes[turn % scene->theme_count];
        for (int i = 0; i < (int)theme->values[THEME_REPEAT] * theme->unit_count; i++) {
            int unit = i % theme->unit_count;
            ScheduledCall call = {scene_find_layer(scene, theme->units[unit]), time, random_bits(&random)};
            if (!call_schedule_make_patch(scene, &call, patch, error))
                return false;
            time += patch_sound_seconds(patch);
            if (time > last_end(scheduler) && call.start > 0)
                return true;
            if (!add_call(scheduler->schedule, call, error))
                return false;
            time += theme->values[THEME_GAP] * (unit + 1 == theme->unit_count ? PHRASE_PAUSE : 1) *
                    exp2(random_range(&random, -GAP_OCTAVES, GAP_OCTAVES));
        }
    }
}

bool call_schedule_check(const SoundScene *scene, double seconds, Error *error) {
    double calls = 0, sounding = 0;
    for (int i = 0; i < scene->layer_count; i++) {
        double length = patch_sound_seconds(&scene->layers[i].patch);
        double count = scene_layer_rate(scene, i) * (seconds + (layer_is_alive(&scene->layers[i]) ? 0 : length));
        calls += count;
        sounding += count * length;
    }
    return (calls <= SCHEDULE_MAX_CALLS && sounding <= SCHEDULE_MAX_HOURS * 3600) ||
           FAIL(error, "the layers come to %.0f calls and %.1f hours; the limits are %d calls and %d hours", calls,
                sounding / 3600, SCHEDULE_MAX_CALLS, SCHEDULE_MAX_HOURS);
}

bool call_schedule_make(const SoundScene *scene, double seconds, bool is_loop, CallSchedule *schedule, Error *error) {
    Scheduler scheduler = {scene, seconds, is_loop, schedule};
    Patch patch = {0};
    bool ok =
        call_schedule_check(scene, seconds, error) && (scene->theme_count == 0 || sing(&scheduler, &patch, error));
    patch_free(&patch);
    for (int i = 0; ok && i < scene->layer_count; i++)
        ok = scatter_layer(&scheduler, i, error);
    return ok;
}

bool call_schedule_make_patch(const SoundScene *scene, const ScheduledCall *call, Patch *patch, Error *error) {
    const SceneLayer *layer = &scene->layers[call->layer];
    if (!patch_copy(patch, &layer->patch, error))
        return false;
    patch_mutate(patch, layer->values[LAYER_VARY], call->seed);
    patch_put(patch, VOICE, VOICE_SEED, (uint32_t)call->seed);
    return true;
}
