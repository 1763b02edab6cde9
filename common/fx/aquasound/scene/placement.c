#include "fx/aquasound/scene/placement.h"

#include "base/maths.h"
#include "fx/aquasound/scene/loop.h"
#include "fx/aquasound/scene/scene_sound.h"
#include "fx/aquasound/synth/patch_sound.h"
#include "fx/aquasound/synth/water.h"

// How strong the side that spreads a sound is, against the middle, at a width of 1. A scene's calls are panned too.
#define PATCH_DIFFUSION 0.65
#define SCENE_DIFFUSION 0.35
#define SPREADING_SECONDS 0.2 // that the side rings on for
#define SCENE_PEAK_DB (-1.0)
#define SCENE_FADE_IN_SECONDS 0.05
#define SCENE_FADE_OUT_SECONDS 1.5

double placement_seconds(const SoundScene *scene, SoundPlacement placement) {
    if (!isnan(placement.loop_seconds))
        return placement.loop_seconds;
    return scene->is_lone_patch ? patch_sound_seconds(&scene->layers[0].patch) : scene->values[SCENE_DURATION];
}

// A length of 0 plays it once.
static bool play_dry_patch(const Patch *patch, size_t loop_length, Mix *mix, Error *error) {
    Patch dry = {0};
    bool ok = patch_copy(&dry, patch, error);
    if (ok) {
        patch_put(&dry, VOICE, VOICE_WATER, 0);
        ok = loop_length ? loop_play(&dry, loop_length, mix, error) : patch_sound_render(&dry, &mix->middle, error);
    }
    patch_free(&dry);
    return ok;
}

// The middle rings on for `tail` seconds; the side is only the direct sound.
static bool submerge(Mix *mix, double water, double distance, double tail, Error *error) {
    if (!sound_extend(&mix->middle, (size_t)(tail * mix->middle.rate) + 1, error))
        return false;
    water_dull(stretch_of(&mix->side), distance);
    for (size_t i = 0; i < sound_length(&mix->side); i++)
        sound_samples(&mix->side)[i] *= (float)water_direct_share(distance);
    water_dull(stretch_of(&mix->middle), distance);
    return water_add_from_afar(stretch_of(&mix->middle), water, distance, error);
}

// Adds to the side a smeared copy of the middle. What the two have in common is taken out, or one channel would be
// louder. The channels' sum is the middle, whatever the side is.
static bool spread(Mix *mix, double strength, Error *error) {
    enum { MOST_BOOST = 3 };
    size_t length = sound_length(&mix->middle);
    Sound smeared = {.rate = mix->middle.rate, .channels = 1};
    bool ok = buffer_append(&smeared.samples, mix->middle.samples.data, mix->middle.samples.size, error) &&
              water_smear(stretch_of(&smeared), error) && mix_lengthen(&mix->side, length, error);
    if (ok) {
        const float *middle = sound_samples(&mix->middle), *copy = sound_samples(&smeared);
        double power = 1e-20, copy_power = 1e-20, product = 0;
        for (size_t i = 0; i < length; i++) {
            power += middle[i] * middle[i];
            copy_power += copy[i] * copy[i];
            product += middle[i] * copy[i];
        }
        double common = product / power, own_power = fmax(copy_power - common * product, 1e-20);
        double gain = strength * fmin(sqrt(power / own_power), MOST_BOOST);
        for (size_t i = 0; i < length; i++)
            sound_samples(&mix->side)[i] += (float)(gain * (copy[i] - common * middle[i]));
    }
    sound_free(&smeared);
    return ok;
}

static bool cut_and_fade(Sound *sound, size_t length, Error *error) {
    if (!mix_lengthen(sound, length, error))
        return false;
    sound->samples.size = length * sizeof(float);
    double in = fmin(SCENE_FADE_IN_SECONDS * sound->rate, (double)length / 8);
    double out = fmin(SCENE_FADE_OUT_SECONDS * sound->rate, (double)length / 8);
    for (size_t i = 0; i < length; i++)
        sound_samples(sound)[i] *= (float)(smoothstep((double)i / in) * smoothstep((double)(length - 1 - i) / out));
    return true;
}

static bool close_ends(const SoundScene *scene, bool is_loop, size_t length, Mix *mix, Error *error) {
    bool has_side = mix->side.samples.size > 0;
    if (is_loop)
        return loop_close(mix, length, error);
    if (!scene->is_lone_patch)
        return cut_and_fade(&mix->middle, length, error) && (!has_side || cut_and_fade(&mix->side, length, error));
    master_fade_ends(stretch_of(&mix->middle));
    if (has_side)
        master_fade_ends(stretch_of(&mix->side));
    return true;
}

static bool append_channels(const Mix *mix, double peak, Sound *sound, Error *error) {
    size_t length = sound_length(&mix->middle), channels = (size_t)sound->channels;
    float *out = sound_extend(sound, length, error);
    if (!out)
        return false;
    for (size_t i = 0; i < length; i++) {
        float middle = sound_samples(&mix->middle)[i], side = mix->side.samples.size ? sound_samples(&mix->side)[i] : 0;
        out[i * channels + channels - 1] = middle - side;
        out[i * channels] = middle + side;
    }
    master_set_peak((Stretch){out, length * channels, sound->rate}, 0, peak);
    return true;
}

bool placement_render(const SoundScene *scene, SoundPlacement placement, Sound *sound, Error *error) {
    const Patch *patch = &scene->layers[0].patch;
    bool is_patch = scene->is_lone_patch, is_loop = !isnan(placement.loop_seconds);
    if (is_patch && !is_loop && isnan(placement.width) && placement.distance == 0)
        return patch_sound_render(patch, sound, error);
    sound->channels = isnan(placement.width) ? 1 : 2;
    sound->is_loop = is_loop;
    double seconds = placement_seconds(scene, placement), width = isnan(placement.width) ? 0 : placement.width;
    double water = is_patch ? patch_number(patch, VOICE, VOICE_WATER) : scene->values[SCENE_WATER];
    water = water_at_distance(water, placement.distance);
    double tail = water_tail_seconds(water) + (is_loop ? SPREADING_SECONDS : 0);
    size_t length = (size_t)llround(seconds * sound->rate);
    Mix mix = {{.rate = sound->rate, .channels = 1}, {.rate = sound->rate, .channels = 1}};
    bool ok = is_patch ? play_dry_patch(patch, is_loop ? length : 0, &mix, error)
                       : scene_sound_render(scene, seconds, is_loop, width, &mix, error);
    if (ok)
        ok = submerge(&mix, water, placement.distance, tail, error);
    if (ok && width > 0)
        ok = spread(&mix, width * (is_patch ? PATCH_DIFFUSION : SCENE_DIFFUSION), error);
    if (ok)
        ok = close_ends(scene, is_loop, length, &mix, error);
    if (ok)
        ok = append_channels(&mix, is_patch ? patch_number(patch, VOICE, VOICE_PEAK) : SCENE_PEAK_DB, sound, error);
    mix_free(&mix);
    return ok;
}
