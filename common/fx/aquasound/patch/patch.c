#include "fx/aquasound/patch/patch.h"

#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VALUE_DIGITS = 5, TIME_DIGITS = 7, MAX_HZ = 24000 };

const PatchKey patch_voice_keys[VOICE_KEYS] = {
    [VOICE_DURATION] = {"duration", KEY_NUMBER, 1.5, 0.005, PATCH_MAX_SECONDS, .is_ratio = true},
    [VOICE_PITCH] = {"pitch", KEY_ENVELOPE, 150, 0.1, MAX_HZ, .is_ratio = true},
    [VOICE_PITCH_LFO] = {"pitch_lfo", KEY_ENVELOPE, 0, -1, 1},
    [VOICE_LFO_FREQ] = {"lfo_freq", KEY_ENVELOPE, 6, 0, 200, .is_ratio = true},
    [VOICE_LFO_WEIGHT] = {"lfo_weight", KEY_ENVELOPE, 1, 0, 1},
    [VOICE_AMP] = {"amp", KEY_ENVELOPE, 1, 0, 10},
    [VOICE_JITTER] = {"jitter", KEY_ENVELOPE, 0, 0, 1},
    [VOICE_CLICKS] = {"clicks", KEY_ENVELOPE, 0, 0, 500},
    [VOICE_REPEAT] = {"repeat", KEY_WHOLE, 1, 1, 10000, .is_ratio = true},
    [VOICE_GAP] = {"gap", KEY_ENVELOPE, 0.1, 0, PATCH_MAX_SECONDS, .is_ratio = true},
    [VOICE_REPEAT_PITCH] = {"repeat_pitch", KEY_ENVELOPE, 1, 0.125, 8, .is_ratio = true},
    [VOICE_REPEAT_AMP] = {"repeat_amp", KEY_ENVELOPE, 1, 0, 10},
    [VOICE_SCATTER] = {"scatter", KEY_NUMBER, 0, 0, 1},
    [VOICE_COMPRESS] = {"compress", KEY_NUMBER, 0, -1, 1},
    [VOICE_WATER] = {"water", KEY_NUMBER, 0, 0, 1},
    [VOICE_PEAK] = {"peak", KEY_NUMBER, -1, -60, 0},
    [VOICE_SEED] = {"seed", KEY_WHOLE, SEED_UNSET, 0, UINT32_MAX},
};

const PatchKey patch_formant_keys[FORMANT_KEYS] = {
    [FORMANT_ACTIVE] = {"active", KEY_FLAG, 1, 0, 1},
    [FORMANT_TONAL] = {"tonal", KEY_FLAG, 1, 0, 1},
    [FORMANT_FREQ] = {"freq", KEY_ENVELOPE, 900, 1, MAX_HZ, .is_ratio = true},
    [FORMANT_FREQ_LFO] = {"freq_lfo", KEY_ENVELOPE, 0, -1, 1},
    [FORMANT_HARMONIC] = {"harmonic", KEY_NUMBER, 0, 0, 100},
    [FORMANT_WIDTH] = {"width", KEY_ENVELOPE, 200, 1, 20000, .is_ratio = true},
    [FORMANT_WIDTH_LFO] = {"width_lfo", KEY_ENVELOPE, 0, -1, 1},
    [FORMANT_SKIRT] = {"skirt", KEY_ENVELOPE, 0, 0, 7},
    [FORMANT_SKIRT_LFO] = {"skirt_lfo", KEY_ENVELOPE, 0, -7, 7},
    [FORMANT_AMP] = {"amp", KEY_ENVELOPE, 1, 0, 10},
    [FORMANT_AMP_LFO] = {"amp_lfo", KEY_ENVELOPE, 0, -1, 1},
    [FORMANT_NOISE] = {"noise", KEY_ENVELOPE, 0, 0, 1},
    [FORMANT_FM] = {"fm", KEY_ENVELOPE, 0, 0, 20},
    [FORMANT_FM_RATIO] = {"fm_ratio", KEY_ENVELOPE, 0.5, 0.01, 16, .is_ratio = true},
    [FORMANT_PULSE_RATE] = {"pulse_rate", KEY_ENVELOPE, 0, 0, 2000},
};

bool patch_reset(Patch *patch, Error *error) {
    for (int section = 0; section < PATCH_SECTIONS; section++) {
        patch->has[section] = section == VOICE;
        for (int key = 0; key < patch_key_count(section); key++)
            if (!contour_set_number(&patch->controls[section][key], patch_key(section, key)->initial, error))
                return false;
    }
    return true;
}

void patch_ensure_formant(Patch *patch) {
    if (!memchr(&patch->has[1], true, PATCH_FORMANTS))
        patch->has[1] = true;
}

bool patch_copy(Patch *to, const Patch *from, Error *error) {
    for (int section = 0; section < PATCH_SECTIONS; section++) {
        to->has[section] = from->has[section];
        for (int key = 0; key < patch_key_count(section); key++) {
            const Contour *contour = &from->controls[section][key];
            if (!contour_set(&to->controls[section][key], contour->points, contour->count, error))
                return false;
        }
    }
    return true;
}

void patch_free(Patch *patch) {
    for (int section = 0; section < PATCH_SECTIONS; section++)
        for (int key = 0; key < patch_key_count(section); key++)
            contour_free(&patch->controls[section][key]);
}

bool patch_equal(const Patch *a, const Patch *b) {
    for (int section = 0; section < PATCH_SECTIONS; section++)
        for (int key = 0; key < patch_key_count(section); key++)
            if (a->has[section] != b->has[section] ||
                !contour_equal(&a->controls[section][key], &b->controls[section][key]))
                return false;
    return true;
}

static double round_digits(double value, int digits) {
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits, value);
    return strtod(text, NULL);
}

static void drop_idle_points(Contour *contour) {
    ContourPoint *points = contour->points;
    int kept = 1;
    for (int i = 1; i < contour->count; i++)
        if (points[i].value != points[kept - 1].value ||
            (i + 1 < contour->count && points[i + 1].value != points[i].value))
            points[kept++] = points[i];
    contour->count = kept;
    if (kept == 1)
        points[0] = (ContourPoint){0, points[0].value, 1};
}

void patch_tidy(Patch *patch) {
    for (int section = 0; section < PATCH_SECTIONS; section++) {
        for (int index = 0; patch->has[section] && index < patch_key_count(section); index++) {
            if (section == VOICE && index == VOICE_SEED)
                continue;
            const PatchKey *key = patch_key(section, index);
            Contour *contour = &patch->controls[section][index];
            for (ContourPoint *point = contour->points; point < contour->points + contour->count; point++) {
                double value = clamp(point->value, key->min, key->max);
                point->value = key->kind >= KEY_WHOLE ? round(value) : round_digits(value, VALUE_DIGITS);
                point->time = round_digits(point->time, TIME_DIGITS);
            }
            drop_idle_points(contour);
        }
    }
}
