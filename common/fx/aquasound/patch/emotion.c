#include "fx/aquasound/patch/emotion.h"

#include "base/maths.h"
#include "base/memory.h"

enum { GESTURE_POINTS = 5, SHRILL_HZ = 15000, FASTEST_GROWL_HZ = 300 };
#define ROUGH_JITTER 0.05 // what a roughness of 1 adds
#define ROUGH_SKIRT 2.5
#define ROUGH_FM 1.2
#define GROWL_FROM 0.25 // the roughness at which FM starts
#define LIFT_FROM 0.6   // the time in a call at which a question starts to rise

// Each figure is for an intensity of 1.
typedef struct {
    double semitones;
    double bend[GESTURE_POINTS];  // semitones at even steps through the call, with a mean of 0
    double range;                 // factor on the intervals of the creature's own tune
    double length, pauses;        // factors
    double swell[GESTURE_POINTS]; // factors on the amplitude
    double compress;
    double roughness; // below 0, the share of the creature's own that goes
    double breath;    // noise added
    double quaver, quaver_hz;
    double lift; // semitones that the end rises by, whatever the creature's own tune does there
} Emotion;

const char *const emotion_names[] = {"happy", "sad", "angry", "scared", "curious", "sleepy", NULL};

// clang-format off
static const Emotion emotions[] = {
    {4,  {-3, 1, -1, 1.5, 0},   1.2,  0.8,  0.7, {1, 1, 1, 1, 1},           0.6,  -0.6, 0,    0.02,  7},
    {-4, {3, 2, 0.5, -2, -4},   0.7,  1.45, 1.5, {1, 1, 0.6, 0.35, 0.15},   -0.4, 0.12, 0.03, 0.018, 4.5},
    {-2, {0, 1.5, 1, -0.5, -4}, 0.9,  0.75, 0.5, {1, 1, 1, 1, 1},           0.9,  1,    0.1,  0,     0},
    {7,  {-3, 0, 0.5, 0.5, 1},  0.8,  0.6,  0.5, {1, 1, 1, 1, 1},           0.7,  0.35, 0.04, 0.05,  13},
    {2,  {-2, -2, -2, 1.5, 7},  0.8,  1.1,  1.3, {0.2, 0.3, 0.45, 1, 1},    -0.3, -0.5, 0,    0,     0,   7},
    {-6, {1, 2, 0, -1, -3},     0.45, 1.8,  2.2, {0.25, 1, 0.55, 0.2, 0.05}, -0.6, -0.7, 0.15, 0,     0},
};
// clang-format on
_Static_assert(COUNT_OF(emotions) + 1 == COUNT_OF(emotion_names), "an emotion for each name");

static bool shape(Contour *contour, const double *gesture, ContourBlend how, double amount, Error *error) {
    ContourPoint points[GESTURE_POINTS];
    for (int i = 0; i < GESTURE_POINTS; i++)
        points[i] = (ContourPoint){(double)i / (GESTURE_POINTS - 1), gesture[i], 1};
    return contour_blend(contour, contour, &(Contour){GESTURE_POINTS, points}, how, amount, error);
}

// A whistle that is near the top of hearing drops first, to have room to rise.
static bool lift_end(Contour *contour, double semitones, double amount, Error *error) {
    double rise = exp2(semitones * fmax(amount, 1) / 12);
    double from = fmin(contour_at(contour, LIFT_FROM), SHRILL_HZ / rise);
    ContourPoint points[] = {{LIFT_FROM, from, 1}, {1, from * rise, 1.3}};
    Contour lifted = {0};
    bool ok = contour_join(&lifted, contour, &(Contour){COUNT_OF(points), points}, LIFT_FROM, error) &&
              contour_blend(contour, contour, &lifted, CONTOUR_GEOMETRIC, fmin(amount, 1), error);
    contour_free(&lifted);
    return ok;
}

static bool retune(Contour *contour, const Emotion *emotion, double amount, Error *error) {
    double centre = contour_mean(contour), range = pow(emotion->range, amount);
    for (ContourPoint *point = contour->points; point < contour->points + contour->count; point++)
        point->value = centre * pow(point->value / centre, range);
    contour_scale(contour, centre / contour_mean(contour), 0);
    // A whistle that is near the top of hearing rises less.
    double octaves = amount * emotion->semitones / 12, room = log2(SHRILL_HZ / contour_highest(contour));
    contour_scale(contour, exp2(fmin(octaves, fmax(room, octaves / 4))), 0);
    return shape(contour, emotion->bend, CONTOUR_TRANSPOSE, amount, error) &&
           (emotion->lift == 0 || lift_end(contour, emotion->lift, amount, error));
}

static void roughen(Contour *contour, double roughness, double most) {
    contour_scale(contour, roughness < 0 ? fmax(1 + roughness, 0) : 1, fmax(roughness, 0) * most);
}

static bool uses_lfo(const Patch *patch) {
    static const FormantKey depths[] = {FORMANT_FREQ_LFO, FORMANT_WIDTH_LFO, FORMANT_SKIRT_LFO, FORMANT_AMP_LFO};
    bool used = contour_mean(&patch->controls[VOICE][VOICE_PITCH_LFO]) != 0;
    for (int formant = 1; formant <= PATCH_FORMANTS; formant++)
        for (int i = 0; i < COUNT_OF(depths); i++)
            used |= patch_sounds(patch, formant) && contour_mean(&patch->controls[formant][depths[i]]) != 0;
    return used;
}

// A creature with a wobble of its own keeps that, at a pace nearer to the emotion's.
static bool add_quaver(Patch *patch, const Emotion *emotion, double intensity, Error *error) {
    Contour *voice = patch->controls[VOICE];
    if (emotion->quaver == 0)
        return true;
    double pull = uses_lfo(patch) ? 0.4 * intensity : 1;
    contour_scale(&voice[VOICE_PITCH_LFO], 1,
                  copysign(emotion->quaver * intensity, contour_mean(&voice[VOICE_PITCH_LFO])));
    return contour_blend(&voice[VOICE_LFO_FREQ], &voice[VOICE_LFO_FREQ],
                         &(Contour){1, &(ContourPoint){0, emotion->quaver_hz, 1}}, CONTOUR_GEOMETRIC, pull, error);
}

// A broad tonal formant is the creature's throat, and moves little. Any other is heard as a pitch, and moves as one.
static bool move_formant(Patch *patch, int formant, const Emotion *emotion, double intensity, Error *error) {
    enum { LOWEST_TONE_HZ = 40 };
    Contour *own = patch->controls[formant];
    double pitch = contour_mean(&patch->controls[VOICE][VOICE_PITCH]), roughness = emotion->roughness * intensity;
    bool is_throat = patch_number(patch, formant, FORMANT_TONAL) != 0 && pitch > LOWEST_TONE_HZ &&
                     contour_mean(&own[FORMANT_WIDTH]) > pitch / 2;
    double amount = intensity * (is_throat ? 0.4 : 1);
    if (patch_pulses(patch, formant)) {
        contour_scale(&own[FORMANT_PULSE_RATE], pow(emotion->pauses, -intensity), 0);
        return true;
    }
    // Sidebands half a whistle's pitch apart would reach down to a rumble.
    if (roughness > GROWL_FROM && contour_highest(&own[FORMANT_FM]) == 0)
        contour_scale(&own[FORMANT_FM_RATIO],
                      fmin(1, FASTEST_GROWL_HZ / (pitch * contour_mean(&own[FORMANT_FM_RATIO]))), 0);
    roughen(&own[FORMANT_SKIRT], roughness, ROUGH_SKIRT);
    roughen(&own[FORMANT_FM], roughness > 0 ? fmax(roughness - GROWL_FROM, 0) : roughness, ROUGH_FM);
    contour_scale(&own[FORMANT_NOISE], 1, emotion->breath * intensity);
    if (patch_number(patch, formant, FORMANT_TONAL) == 0)
        contour_scale(&own[FORMANT_FREQ_LFO], 1, emotion->quaver * intensity);
    return patch_number(patch, formant, FORMANT_HARMONIC) > 0 || retune(&own[FORMANT_FREQ], emotion, amount, error);
}

bool emotion_apply(Patch *patch, int index, double intensity, Error *error) {
    const Emotion *emotion = &emotions[index];
    Contour *voice = patch->controls[VOICE];
    if (intensity == 0)
        return true;
    bool ok = add_quaver(patch, emotion, intensity, error);
    for (int formant = 1; ok && formant <= PATCH_FORMANTS; formant++)
        ok = !patch_sounds(patch, formant) || move_formant(patch, formant, emotion, intensity, error);
    ok = ok && retune(&voice[VOICE_PITCH], emotion, intensity, error) &&
         shape(&voice[VOICE_AMP], emotion->swell, CONTOUR_MULTIPLY, intensity, error);
    // A run of calls is a phrase, with the same gesture over the whole of it.
    if (ok && patch_number(patch, VOICE, VOICE_REPEAT) > 1)
        ok = shape(&voice[VOICE_REPEAT_PITCH], emotion->bend, CONTOUR_TRANSPOSE, intensity / 2, error) &&
             shape(&voice[VOICE_REPEAT_AMP], emotion->swell, CONTOUR_MULTIPLY, intensity / 2, error);
    if (!ok)
        return false;
    double length = pow(emotion->length, intensity);
    contour_scale(&voice[VOICE_DURATION], length, 0);
    contour_scale(&voice[VOICE_CLICKS], 1 / length, 0);
    contour_scale(&voice[VOICE_GAP], pow(emotion->pauses, intensity), 0);
    contour_scale(&voice[VOICE_COMPRESS], 1, emotion->compress * intensity);
    roughen(&voice[VOICE_JITTER], emotion->roughness * intensity, ROUGH_JITTER);
    patch_tidy(patch);
    return true;
}
