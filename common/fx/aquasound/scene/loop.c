#include "fx/aquasound/scene/loop.h"

#include "base/memory.h"
#include "base/random.h"
#include "fx/aquasound/synth/patch_sound.h"

#include <string.h>

enum { LEVEL_PROBES = 10, LEVELS_A_SECOND = 50, STEADY_LEVELS = 10, MOST_LOOP_CALLS = 100000 };
#define DRONE_SHARE 0.3 // of its highest level, that a drone has at both ends
#define OVERLAP_SECONDS 0.25
#define SETTLING_SECONDS 0.1 // for a drone's first grains to build up

static double level_at(const Patch *patch, double time) {
    double sum = 0;
    for (int formant = 1; formant <= PATCH_FORMANTS; formant++)
        if (patch_sounds(patch, formant))
            sum += contour_at(&patch->controls[formant][FORMANT_AMP], time);
    return sum * contour_at(&patch->controls[VOICE][VOICE_AMP], time);
}

static bool is_drone(const Patch *patch) {
    double highest = 0;
    for (int i = 0; i <= LEVEL_PROBES; i++)
        highest = fmax(highest, level_at(patch, (double)i / LEVEL_PROBES));
    return patch_number(patch, VOICE, VOICE_REPEAT) == 1 &&
           fmin(level_at(patch, 0), level_at(patch, 1)) > DRONE_SHARE * highest;
}

// Moves a frequency to the nearest that makes whole turns in the loop.
static void tune_to_loop(Contour *frequency, double seconds) {
    double turns = contour_mean(frequency) * seconds;
    if (turns >= 0.5)
        contour_scale(frequency, round(turns) / turns, 0);
}

// The gains keep the power of the sum level, however much the two stretches are alike.
static void cross_fade(float *rising, float *falling, size_t length) {
    double product = 0, rising_power = 1e-20, falling_power = 1e-20;
    for (size_t i = 0; i < length; i++) {
        product += rising[i] * falling[i];
        rising_power += rising[i] * rising[i];
        falling_power += falling[i] * falling[i];
    }
    double likeness = fmax(product / sqrt(rising_power * falling_power), -0.8);
    for (size_t i = 0; i < length; i++) {
        double in = smoothstep((double)i / (double)length), out = 1 - in;
        double level = sqrt(in * in + out * out + 2 * in * out * likeness);
        rising[i] *= (float)(in / level);
        falling[i] *= (float)(out / level);
    }
}

static bool play_drone(Patch *patch, size_t length, Mix *mix, Error *error) {
    int rate = mix->middle.rate;
    double seconds = (double)length / rate;
    size_t overlap = (size_t)(fmin(OVERLAP_SECONDS, seconds / 2) * rate), lead = (size_t)(SETTLING_SECONDS * rate);
    tune_to_loop(&patch->controls[VOICE][VOICE_PITCH], seconds);
    tune_to_loop(&patch->controls[VOICE][VOICE_LFO_FREQ], seconds);
    tune_to_loop(&patch->controls[VOICE][VOICE_CLICKS], seconds);
    patch_put(patch, VOICE, VOICE_DURATION, (double)(length + overlap + 2 * lead) / rate);
    Sound call = {.rate = rate, .channels = 1};
    bool ok = patch_sound_render(patch, &call, error);
    if (ok) {
        cross_fade(sound_samples(&call) + lead, sound_samples(&call) + lead + length, overlap);
        call.samples.size = (lead + length + overlap) * sizeof(float);
        ok = mix_add(mix, &call, -(int64_t)lead, 1, 0, error);
    }
    sound_free(&call);
    return ok;
}

// From the start of one performance to where the next would start.
static double period_of(const Patch *patch) {
    bool is_run = patch_number(patch, VOICE, VOICE_REPEAT) > 1;
    return patch_sound_seconds(patch) + (is_run ? contour_mean(&patch->controls[VOICE][VOICE_GAP]) : 0);
}

// A run gains or loses calls, and then calls and gaps are stretched by what is left.
static void fit_period(Patch *patch, double seconds) {
    Contour *voice = patch->controls[VOICE];
    double repeats = patch_number(patch, VOICE, VOICE_REPEAT);
    if (repeats > 1)
        patch_put(patch, VOICE, VOICE_REPEAT,
                  clamp(round(repeats * seconds / period_of(patch)), 1, patch_voice_keys[VOICE_REPEAT].max));
    double stretch = seconds / period_of(patch);
    contour_scale(&voice[VOICE_GAP], stretch, 0);
    patch_put(patch, VOICE, VOICE_DURATION,
              fmax(patch_number(patch, VOICE, VOICE_DURATION) * stretch, patch_voice_keys[VOICE_DURATION].min));
}

static bool play_in_turn(const Patch *patch, Patch *fitted, size_t length, Mix *mix, Error *error) {
    int rate = mix->middle.rate;
    double seconds = (double)length / rate;
    int count = (int)clamp(round(seconds / period_of(patch)), 1, MOST_LOOP_CALLS);
    Sound call = {.rate = rate, .channels = 1};
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        ok = patch_copy(fitted, patch, error);
        if (!ok)
            break;
        uint64_t seed = (uint64_t)(int64_t)patch_number(patch, VOICE, VOICE_SEED);
        patch_put(fitted, VOICE, VOICE_SEED, (uint32_t)(i > 0 ? random_key(seed, (uint64_t)i) : seed));
        fit_period(fitted, seconds / count);
        call.samples.size = 0;
        ok = patch_sound_render(fitted, &call, error) && mix_add(mix, &call, (int64_t)length * i / count, 1, 0, error);
    }
    sound_free(&call);
    return ok;
}

bool loop_play(const Patch *patch, size_t length, Mix *mix, Error *error) {
    Patch fitted = {0};
    bool ok = is_drone(patch) ? patch_copy(&fitted, patch, error) && play_drone(&fitted, length, mix, error)
                              : play_in_turn(patch, &fitted, length, mix, error);
    patch_free(&fitted);
    return ok;
}

static bool fold(Sound *sound, size_t length, Error *error) {
    if (!mix_lengthen(sound, length, error))
        return false;
    float *samples = sound_samples(sound);
    for (size_t i = length; i < sound_length(sound); i++)
        samples[i % length] += samples[i];
    sound->samples.size = length * sizeof(float);
    return true;
}

// The middle of the stretch whose quietest moment is loudest.
static bool find_steady_place(const Sound *sound, size_t *place, Error *error) {
    size_t step = (size_t)sound->rate / LEVELS_A_SECOND, count = sound_length(sound) / step;
    double *powers = memory_zeroed(count + 1, sizeof *powers, error), best = -1;
    if (!powers)
        return false;
    for (size_t i = 0; i < count * step; i++)
        powers[i / step] += sound_samples(sound)[i] * sound_samples(sound)[i];
    *place = 0;
    for (size_t i = 0; i < count; i++) {
        double least = INFINITY;
        for (size_t k = 0; k < STEADY_LEVELS; k++)
            least = fmin(least, powers[(i + k) % count]);
        if (least > best) {
            best = least;
            *place = (i + STEADY_LEVELS / 2) % count * step;
        }
    }
    free(powers);
    return true;
}

// Near `place`, the sample that is closest to zero along with the one before it, so that playing starts with no click.
static size_t find_calm_sample(const Mix *mix, size_t place) {
    size_t length = sound_length(&mix->middle), reach = (size_t)mix->middle.rate / LEVELS_A_SECOND, best = place;
    float least = INFINITY;
    for (size_t i = place + length; length > 0 && i < place + length + reach; i++) {
        float size = 0;
        for (size_t at = i - 1; at <= i; at++)
            size += fabsf(sound_samples(&mix->middle)[at % length]) +
                    (mix->side.samples.size ? fabsf(sound_samples(&mix->side)[at % length]) : 0);
        if (size < least) {
            least = size;
            best = i % length;
        }
    }
    return best;
}

static bool rotate(Sound *sound, size_t first, Error *error) {
    size_t length = sound_length(sound);
    if (length == 0 || first == 0)
        return true;
    if (!sound_extend(sound, first, error))
        return false;
    float *samples = sound_samples(sound);
    memcpy(samples + length, samples, first * sizeof(float));
    memmove(samples, samples + first, length * sizeof(float));
    sound->samples.size = length * sizeof(float);
    return true;
}

bool loop_close(Mix *mix, size_t length, Error *error) {
    size_t place;
    if (!fold(&mix->middle, length, error) || (mix->side.samples.size && !fold(&mix->side, length, error)) ||
        !find_steady_place(&mix->middle, &place, error))
        return false;
    place = find_calm_sample(mix, place);
    return rotate(&mix->middle, place, error) && rotate(&mix->side, place, error);
}
