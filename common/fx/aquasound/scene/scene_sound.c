#include "fx/aquasound/scene/scene_sound.h"

#include "base/pool.h"
#include "base/random.h"
#include "fx/aquasound/scene/call_schedule.h"
#include "fx/aquasound/synth/patch_sound.h"
#include "fx/aquasound/synth/water.h"

#include <stdlib.h>

enum { MOST_AT_ONCE = 16, PLACE_STREAM = 0x91ACE };
#define HELD_SECONDS 600.0 // of calls that wait to be mixed
#define FARTHEST_DB 18.0   // that a call loses at a distance of 1

typedef struct {
    Sound sound;
    double gain, pan;
} Voice;

// Calls that are rendered side by side, and then mixed in order so that the sum is always the same.
typedef struct {
    const SoundScene *scene;
    const ScheduledCall *calls;
    int rate;
    Voice voices[MOST_AT_ONCE];
} Group;

static bool render_voice(void *context, int index, Error *error) {
    Group *group = context;
    const ScheduledCall *call = &group->calls[index];
    const double *layer = group->scene->layers[call->layer].values;
    Random random = random_stream(call->seed, PLACE_STREAM);
    double distance = layer[LAYER_DISTANCE] * random_unit(&random);
    Voice *voice = &group->voices[index];
    *voice = (Voice){.sound = {.rate = group->rate, .channels = 1},
                     .gain = pow(10, (layer[LAYER_LEVEL] - FARTHEST_DB * distance) / 20),
                     .pan = clamp(layer[LAYER_PAN] + layer[LAYER_SPREAD] * random_range(&random, -1, 1), -1, 1)};
    Patch patch = {0};
    bool ok =
        call_schedule_make_patch(group->scene, call, &patch, error) && patch_sound_render(&patch, &voice->sound, error);
    if (ok)
        water_dull(stretch_of(&voice->sound), distance);
    patch_free(&patch);
    return ok;
}

static int group_size(const SoundScene *scene) {
    double longest = 0;
    for (int i = 0; i < scene->layer_count; i++)
        longest = fmax(longest, patch_sound_seconds(&scene->layers[i].patch));
    return (int)clamp(HELD_SECONDS / longest, 1, MOST_AT_ONCE);
}

bool scene_sound_render(const SoundScene *scene, double seconds, bool is_loop, double width, Mix *mix, Error *error) {
    CallSchedule schedule = {0};
    bool ok = call_schedule_make(scene, seconds, is_loop, &schedule, error);
    for (int done = 0, size = group_size(scene); ok && done < schedule.count; done += size) {
        Group group = {scene, schedule.calls + done, mix->middle.rate};
        int count = min_int(size, schedule.count - done);
        ok = pool_try(count, render_voice, &group, error);
        for (int i = 0; i < count; i++) {
            Voice *voice = &group.voices[i];
            ok = ok && mix_add(mix, &voice->sound, llround(group.calls[i].start * group.rate), voice->gain,
                               voice->pan * width, error);
            sound_free(&voice->sound);
        }
    }
    free(schedule.calls);
    return ok;
}
