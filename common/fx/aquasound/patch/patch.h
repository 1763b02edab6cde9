// A patch: everything that decides a sound. Section 0 is the voice, and sections 1 to 8 are its formants.
// Names, ranges and defaults are those of the stored format (aquasound-render.1), and so must never change.
#pragma once
#include "fx/aquasound/patch/contour.h"

enum { PATCH_VERSION = 2, PATCH_FORMANTS = 8, PATCH_SECTIONS = 1 + PATCH_FORMANTS, PATCH_MAX_SECONDS = 3600 };
enum { VOICE = 0, SEED_UNSET = -1 };

// clang-format off
typedef enum {
    VOICE_DURATION, VOICE_PITCH, VOICE_PITCH_LFO, VOICE_LFO_FREQ, VOICE_LFO_WEIGHT, VOICE_AMP, VOICE_JITTER,
    VOICE_CLICKS, VOICE_REPEAT, VOICE_GAP, VOICE_REPEAT_PITCH, VOICE_REPEAT_AMP, VOICE_SCATTER, VOICE_COMPRESS,
    VOICE_WATER, VOICE_PEAK, VOICE_SEED, VOICE_KEYS
} VoiceKey;

typedef enum {
    FORMANT_ACTIVE, FORMANT_TONAL, FORMANT_FREQ, FORMANT_FREQ_LFO, FORMANT_HARMONIC, FORMANT_WIDTH, FORMANT_WIDTH_LFO,
    FORMANT_SKIRT, FORMANT_SKIRT_LFO, FORMANT_AMP, FORMANT_AMP_LFO, FORMANT_NOISE, FORMANT_FM, FORMANT_FM_RATIO,
    FORMANT_PULSE_RATE, FORMANT_KEYS
} FormantKey;
// clang-format on

typedef enum { KEY_ENVELOPE, KEY_NUMBER, KEY_WHOLE, KEY_FLAG } KeyKind;

typedef struct {
    const char *name;
    KeyKind kind;
    double initial, min, max;
    bool is_ratio; // heard on a logarithmic scale
} PatchKey;

// Zero it before its first use; patch_free releases it, whatever failed in between.
typedef struct {
    bool has[PATCH_SECTIONS];
    Contour controls[PATCH_SECTIONS][VOICE_KEYS];
} Patch;

extern const PatchKey patch_voice_keys[VOICE_KEYS], patch_formant_keys[FORMANT_KEYS];

static inline int patch_key_count(int section) {
    return section == VOICE ? (int)VOICE_KEYS : (int)FORMANT_KEYS;
}
static inline const PatchKey *patch_key(int section, int key) {
    return section == VOICE ? &patch_voice_keys[key] : &patch_formant_keys[key];
}

// For the keys that take no envelope.
static inline double patch_number(const Patch *patch, int section, int key) {
    return patch->controls[section][key].points[0].value;
}
static inline void patch_put(Patch *patch, int section, int key, double value) {
    patch->controls[section][key].points[0].value = value;
}

static inline bool patch_sounds(const Patch *patch, int formant) {
    return patch->has[formant] && patch_number(patch, formant, FORMANT_ACTIVE) != 0;
}

// Whether a formant has a pace of its own, in place of the pitch. This is all that version 2 adds.
static inline bool patch_pulses(const Patch *patch, int formant) {
    return contour_highest(&patch->controls[formant][FORMANT_PULSE_RATE]) > 0;
}

// Gives a patch that has no formant the default one.
void patch_ensure_formant(Patch *patch);

// Gives every key its default; there are no formants yet.
bool patch_reset(Patch *patch, Error *error);
bool patch_copy(Patch *to, const Patch *from, Error *error);
void patch_free(Patch *patch);
bool patch_equal(const Patch *a, const Patch *b);

// After arithmetic on a patch: brings values into range, rounds them to be read, and drops points that add nothing.
void patch_tidy(Patch *patch);
