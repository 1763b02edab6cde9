#include "fx/aquasound/patch/combine.h"

#include "base/random.h"

enum { COMBINE_STREAM = 0xC0B1, MUTATE_STREAM = 0x307A, MOST_PIECES = 4 };
#define SURE_MIX 0.15 // from this far inside 0..1, both parents show in a spliced pitch

typedef struct {
    CombineMode mode;
    double mix;
    Random random;
} Cross;

static bool take(Contour *own, const Contour *other, Error *error) {
    return contour_set(own, other->points, other->count, error);
}

// Cuts time into pieces, and gives each to one parent.
static bool splice(Cross *cross, Contour *own, const Contour *other, bool needs_both, Error *error) {
    int pieces = needs_both ? 2 + random_below(&cross->random, MOST_PIECES - 1) : 1 + random_below(&cross->random, 3);
    const Contour *owners[MOST_PIECES] = {own};
    int dealt = 0;
    for (int i = 0; i < pieces; i++) {
        owners[i] = random_unit(&cross->random) < cross->mix ? other : own;
        dealt += owners[i] == other;
    }
    if (needs_both && dealt % pieces == 0)
        owners[random_below(&cross->random, pieces)] = dealt ? own : other;
    Contour child = {0};
    bool ok = take(&child, owners[0], error);
    for (int i = 1; ok && i < pieces; i++) {
        double time = round(100 * (i + random_range(&cross->random, -0.3, 0.3)) / pieces) / 100;
        ok = owners[i] == owners[i - 1] || contour_join(&child, &child, owners[i], time, error);
    }
    ok = ok && take(own, &child, error);
    contour_free(&child);
    return ok;
}

static bool cross_control(Cross *cross, Patch *patch, const Patch *mate, int section, int index, Error *error) {
    const PatchKey *key = patch_key(section, index);
    Contour *own = &patch->controls[section][index];
    const Contour *other = &mate->controls[section][index];
    bool is_voice = section == VOICE;
    if (contour_equal(own, other))
        return true;
    bool is_choice = is_voice ? index == VOICE_SEED : index == FORMANT_HARMONIC || index == FORMANT_PULSE_RATE;
    if (key->kind == KEY_FLAG || is_choice)
        return cross->mix <= (cross->mode == COMBINE_SPLICE ? random_unit(&cross->random) : 0.5) ||
               take(own, other, error);
    if (cross->mode == COMBINE_MORPH || key->kind != KEY_ENVELOPE)
        return contour_blend(own, own, other, key->is_ratio ? CONTOUR_GEOMETRIC : CONTOUR_LINEAR, cross->mix, error);
    return splice(cross, own, other, is_voice && index == VOICE_PITCH && fabs(cross->mix - 0.5) <= 0.5 - SURE_MIX,
                  error);
}

static bool rides_harmonic(const Patch *patch, int formant) {
    return patch_number(patch, formant, FORMANT_HARMONIC) > 0;
}

// Writes out the freq of a formant that rides a harmonic, so that it can be crossed with one that does not.
static bool leave_harmonic(Patch *patch, int formant, Error *error) {
    Contour *freq = &patch->controls[formant][FORMANT_FREQ];
    if (!rides_harmonic(patch, formant))
        return true;
    if (!take(freq, &patch->controls[VOICE][VOICE_PITCH], error))
        return false;
    contour_scale(freq, patch_number(patch, formant, FORMANT_HARMONIC), 0);
    patch_put(patch, formant, FORMANT_HARMONIC, 0);
    return true;
}

// A formant that only one parent has is faded by that parent's share; in a splice it keeps more of its voice.
static bool cross_formant(Cross *cross, Patch *patch, Patch *mate, int formant, Error *error) {
    bool ours = patch_sounds(patch, formant), theirs = patch_sounds(mate, formant), ok = true;
    if (ours && theirs && rides_harmonic(patch, formant) != rides_harmonic(mate, formant))
        ok = leave_harmonic(patch, formant, error) && leave_harmonic(mate, formant, error);
    for (int key = 0; ok && theirs && key < FORMANT_KEYS; key++)
        ok = ours ? cross_control(cross, patch, mate, formant, key, error)
                  : take(&patch->controls[formant][key], &mate->controls[formant][key], error);
    double share = ours ? 1 - cross->mix : cross->mix;
    if (ours != theirs)
        contour_scale(&patch->controls[formant][FORMANT_AMP], cross->mode == COMBINE_MORPH ? share : sqrt(share), 0);
    patch->has[formant] |= theirs;
    return ok;
}

// A tonal formant is mute below the pitch or between its harmonics, where a stranger's pitch may leave it.
static bool keep_audible(Patch *patch, int formant, double strength, Error *error) {
    Contour *own = patch->controls[formant], *pitch = &patch->controls[VOICE][VOICE_PITCH];
    if (!patch_sounds(patch, formant) || patch_number(patch, formant, FORMANT_TONAL) == 0 ||
        rides_harmonic(patch, formant) || patch_pulses(patch, formant))
        return true;
    return contour_blend(&own[FORMANT_FREQ], &own[FORMANT_FREQ], pitch, CONTOUR_FLOOR, strength, error) &&
           contour_blend(&own[FORMANT_WIDTH], &own[FORMANT_WIDTH], pitch, CONTOUR_FLOOR, 0.7 * strength, error);
}

bool patch_combine(Patch *patch, const Patch *mate, CombineMode mode, double mix, uint64_t seed, Error *error) {
    if (mix == 0 || patch_equal(patch, mate))
        return true;
    if (mix == 1)
        return patch_copy(patch, mate, error);
    Cross cross = {mode, mix, random_stream(seed, COMBINE_STREAM)};
    bool same_pitch = contour_equal(&patch->controls[VOICE][VOICE_PITCH], &mate->controls[VOICE][VOICE_PITCH]);
    double strength = mode == COMBINE_SPLICE ? 1 : fmin(1, 8 * fmin(mix, 1 - mix));
    Patch other = {0};
    bool ok = patch_copy(&other, mate, error);
    for (int formant = 1; ok && formant <= PATCH_FORMANTS; formant++)
        ok = cross_formant(&cross, patch, &other, formant, error);
    for (int key = 0; ok && key < VOICE_KEYS; key++)
        ok = cross_control(&cross, patch, &other, VOICE, key, error);
    for (int formant = 1; ok && !same_pitch && formant <= PATCH_FORMANTS; formant++)
        ok = keep_audible(patch, formant, strength, error);
    patch_free(&other);
    if (ok)
        patch_tidy(patch);
    return ok;
}

// Moves the whole contour by up to `octaves`, each point by half as much again, and inner points in time.
static void vary(Contour *contour, double octaves, Random *random) {
    double whole = random_range(random, -octaves, octaves);
    for (int i = 0; i < contour->count; i++) {
        ContourPoint *point = &contour->points[i];
        point->value *= exp2(whole + (contour->count > 1 ? random_range(random, -octaves, octaves) / 2 : 0));
        double slip = random_range(random, -octaves, octaves) / 2;
        if (i > 0 && i + 1 < contour->count)
            point->time = lerp(point->time, point[slip < 0 ? -1 : 1].time, fabs(slip));
    }
}

void patch_mutate(Patch *patch, double amount, uint64_t seed) {
    // The most that each key moves, in octaves, at an amount of 1.
    static const double voice_spread[VOICE_KEYS] = {
        [VOICE_DURATION] = 0.8, [VOICE_PITCH] = 0.6,  [VOICE_PITCH_LFO] = 1, [VOICE_LFO_FREQ] = 1, [VOICE_JITTER] = 1,
        [VOICE_CLICKS] = 1,     [VOICE_REPEAT] = 0.7, [VOICE_GAP] = 0.8,     [VOICE_SCATTER] = 0.5};
    static const double formant_spread[FORMANT_KEYS] = {
        [FORMANT_FREQ] = 0.5, [FORMANT_FREQ_LFO] = 1, [FORMANT_WIDTH] = 0.7,
        [FORMANT_SKIRT] = 1,  [FORMANT_AMP] = 0.7,    [FORMANT_AMP_LFO] = 1,
        [FORMANT_NOISE] = 1,  [FORMANT_FM] = 1,       [FORMANT_PULSE_RATE] = 1};
    if (amount == 0)
        return;
    Random random = random_stream(seed, MUTATE_STREAM);
    double size = exp2(amount * random_range(&random, -0.7, 0.7));
    contour_scale(&patch->controls[VOICE][VOICE_PITCH], size, 0);
    for (int section = 0; section < PATCH_SECTIONS; section++) {
        const double *spread = section == VOICE ? voice_spread : formant_spread;
        // A pulse rate that is not used throws no dice, so that a version 1 patch keeps its mutants.
        int keys = section == VOICE || patch_pulses(patch, section) ? patch_key_count(section) : FORMANT_PULSE_RATE;
        for (int key = 0; patch->has[section] && key < keys; key++)
            vary(&patch->controls[section][key], amount * spread[key], &random);
        if (section != VOICE && patch->has[section]) {
            contour_scale(&patch->controls[section][FORMANT_FREQ], size, 0);
            contour_scale(&patch->controls[section][FORMANT_WIDTH], size, 0);
        }
    }
    patch_tidy(patch);
}
