#include "fx/aquasound/patch/game.h"

#include "base/memory.h"
#include "base/random.h"
#include "fx/aquasound/patch/patch_text.h"

#include <stdarg.h>
#include <stdio.h>

enum { GAME_STREAM = 0x6A3E, HIGHEST_HARMONIC_HZ = 15000 };

typedef enum { WAVE_SQUARE, WAVE_SAW, WAVE_PULSE, WAVE_TRIANGLE, WAVES } Wave;

// No call has two throws of the dice among its arguments, since their order would be the compiler's.
typedef struct {
    Patch *patch;
    Random random;
    bool ok;
    Error *error;
} EffectBuilder;

PRINTF_LIKE(2) static void set(EffectBuilder *builder, const char *format, ...) {
    char assignment[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(assignment, sizeof assignment, format, arguments);
    va_end(arguments);
    builder->ok = builder->ok && patch_assign(builder->patch, assignment, builder->error);
}

// Evenly on a logarithmic scale.
static double draw(EffectBuilder *builder, double low, double high) {
    return low * pow(high / low, random_unit(&builder->random));
}

static bool chance(EffectBuilder *builder, double probability) {
    return random_unit(&builder->random) < probability;
}

static double harmonic_amp(Wave wave, int harmonic) {
    double odd = harmonic % 2;
    switch (wave) {
    case WAVE_SQUARE:
        return odd / harmonic;
    case WAVE_SAW:
        return 1.0 / harmonic;
    case WAVE_PULSE: // high for a quarter of the period
        return harmonic % 4 ? (odd ? 1 : M_SQRT2) / harmonic : 0;
    default:
        return odd / (harmonic * harmonic);
    }
}

// One formant for each harmonic of a chip's wave, from formant `first` on. A formant as wide as the pitch holds its
// own harmonic alone, and follows a step within two periods.
static void add_wave(EffectBuilder *builder, int first, int waves) {
    Wave wave = (Wave)random_below(&builder->random, waves);
    const Contour *pitch = &builder->patch->controls[VOICE][VOICE_PITCH];
    int most = builder->ok ? (int)(HIGHEST_HARMONIC_HZ / contour_mean(pitch)) : 0;
    for (int harmonic = 1, formant = first; harmonic <= most && formant <= PATCH_FORMANTS; harmonic++) {
        if (harmonic_amp(wave, harmonic) == 0)
            continue;
        set(builder, "formant%d.harmonic=%d", formant, harmonic);
        set(builder, "formant%d.amp=%g", formant, harmonic_amp(wave, harmonic));
        Contour *width = &builder->patch->controls[formant++][FORMANT_WIDTH];
        builder->ok = builder->ok && contour_set(width, pitch->points, pitch->count, builder->error);
    }
}

// A band of noise whose centre and width fall together.
static void add_noise(EffectBuilder *builder, int formant, double from, double to, double amp, double gone) {
    set(builder, "formant%d.noise=1", formant);
    set(builder, "formant%d.skirt=2", formant);
    set(builder, "formant%d.freq=0:%g 1:%g^0.4", formant, from, to);
    set(builder, "formant%d.width=0:%g 1:%g^0.4", formant, 1.5 * from, 1.5 * to);
    set(builder, "formant%d.amp=0:%g %g:0^0.6", formant, amp, gone);
}

// Two notes, the second higher and left to ring.
static void make_coin(EffectBuilder *builder) {
    static const int semitones[] = {4, 5, 5, 7, 7, 9, 12};
    double duration = draw(builder, 0.25, 0.55), first = draw(builder, 700, 1500);
    double step = draw(builder, 0.05, 0.095) / duration;
    double second = first * exp2(semitones[random_below(&builder->random, COUNT_OF(semitones))] / 12.0);
    set(builder, "duration=%g", duration);
    set(builder, "pitch=0:%g %g:%g %g:%g", first, step, first, step, second);
    set(builder, "amp=0:0.85 %g:0.75 %g:1 1:0^%g", step, step, draw(builder, 0.5, 0.8));
    add_wave(builder, 1, WAVES);
}

// A fall of two to four octaves that starts fast.
static void make_laser(EffectBuilder *builder) {
    double top = draw(builder, 1300, 3800), fall = draw(builder, 5, 14);
    set(builder, "duration=%g", draw(builder, 0.16, 0.42));
    set(builder, "pitch=0:%g 0.25:%g^0.8 0.6:%g^0.8 1:%g^0.9", top, top * pow(fall, -0.35), top * pow(fall, -0.7),
        top / fall);
    set(builder, "amp=0:1 %g:0.8 1:0^0.9", draw(builder, 0.25, 0.6));
    if (chance(builder, 0.35)) {
        set(builder, "pitch_lfo=%g", draw(builder, 0.03, 0.09));
        set(builder, "lfo_freq=%g", draw(builder, 30, 70));
    }
    add_wave(builder, 1, WAVE_TRIANGLE);
}

static void make_jump(EffectBuilder *builder) {
    double low = draw(builder, 170, 420), high = low * draw(builder, 1.9, 3.4);
    set(builder, "duration=%g", draw(builder, 0.16, 0.34));
    set(builder, "pitch=0:%g 1:%g^%g", low, high, draw(builder, 0.7, 1.7));
    set(builder, "amp=0:1 %g:0.85 1:0", draw(builder, 0.4, 0.7));
    add_wave(builder, 1, WAVES);
}

// A crack, a roar that darkens, a rumble and a thud.
static void make_explosion(EffectBuilder *builder) {
    double size = draw(builder, 0.6, 1.6), roar = draw(builder, 900, 2200) / size;
    set(builder, "duration=%g", size * draw(builder, 0.8, 1.2));
    set(builder, "pitch=0:%g 0.3:%g^0.5", 130 / sqrt(size), 42 / sqrt(size));
    set(builder, "amp=0:1 0.08:0.9 1:0^%g", draw(builder, 0.45, 0.8));
    set(builder, "compress=0.4");
    add_noise(builder, 1, roar, roar / 7, 3.5, 1);
    add_noise(builder, 2, 170 / size, 55, 2, 1);
    add_noise(builder, 3, 3 * roar, roar, 5, draw(builder, 0.15, 0.5));
    set(builder, "formant4.harmonic=1");
    set(builder, "formant4.width=40");
    set(builder, "formant4.amp=0:1.3 0.35:0^0.7");
    if (chance(builder, 0.5)) {
        set(builder, "lfo_freq=0:%g 1:7", draw(builder, 14, 35));
        set(builder, "formant1.amp_lfo=%g", draw(builder, 0.3, 0.7));
    }
}

// A smack of noise on a short falling note.
static void make_hit(EffectBuilder *builder) {
    double top = draw(builder, 260, 750), smack = draw(builder, 1200, 3600), gone = draw(builder, 0.35, 0.8);
    set(builder, "duration=%g", draw(builder, 0.09, 0.2));
    set(builder, "pitch=0:%g 1:%g^0.5", top, top / draw(builder, 3, 5));
    set(builder, "jitter=%g", draw(builder, 0.02, 0.15));
    set(builder, "amp=0:1 0.15:0.85 1:0^0.6");
    add_noise(builder, 1, smack, smack / 3, draw(builder, 1.5, 3.5), gone);
    add_wave(builder, 2, WAVES);
}

// A chord's notes, or a short sweep, played several times and higher each time.
static void make_powerup(EffectBuilder *builder) {
    double root = draw(builder, 260, 560), note = draw(builder, 0.035, 0.06);
    int runs = 3 + random_below(&builder->random, 3);
    double third = root * exp2((chance(builder, 0.7) ? 4 : 5) / 12.0), fifth = root * exp2(7 / 12.0);
    if (chance(builder, 0.6))
        set(builder, "pitch=0:%g 0.33:%g 0.33:%g 0.66:%g 0.66:%g", root, root, third, third, fifth);
    else
        set(builder, "pitch=0:%g 1:%g", root, root * draw(builder, 1.5, 2));
    set(builder, "duration=%g", 3 * note);
    set(builder, "repeat=%d", runs);
    set(builder, "gap=0");
    set(builder, "repeat_pitch=0:1 1:%g^1.3", draw(builder, 2, 3));
    set(builder, "repeat_amp=0:0.8 0.6:1 1:0.55");
    set(builder, "amp=0:1 0.7:0.9 1:0.25^2");
    add_wave(builder, 1, WAVES);
}

// A menu's short note, now and then with a second above it.
static void make_blip(EffectBuilder *builder) {
    double note = draw(builder, 480, 1400);
    set(builder, "duration=%g", draw(builder, 0.05, 0.11));
    if (chance(builder, 0.35))
        set(builder, "pitch=0:%g 0.45:%g 0.45:%g", note, note, note * (chance(builder, 0.5) ? 1.5 : 2));
    else
        set(builder, "pitch=%g", note);
    set(builder, "amp=0:1 %g:0.9 1:0", draw(builder, 0.5, 0.8));
    add_wave(builder, 1, WAVES);
}

// The heel's thud, and then the sole's scuff on ground that is soft or gritty.
static void make_footstep(EffectBuilder *builder) {
    double thud = draw(builder, 75, 130), grit = draw(builder, 1100, 4200), sole = draw(builder, 0.28, 0.42);
    set(builder, "duration=%g", draw(builder, 0.16, 0.26));
    set(builder, "pitch=0:%g 0.4:%g^0.5", thud, 0.6 * thud);
    set(builder, "amp=0:1 %g:0.12^0.5 %g:%g 1:0^0.45", sole, sole + 0.05, draw(builder, 0.35, 0.6));
    add_noise(builder, 1, 4 * thud, 2 * thud, 2.5, 0.8);
    add_noise(builder, 2, grit, 0.7 * grit, draw(builder, 0.8, 2.2), 1);
    set(builder, "formant3.harmonic=1");
    set(builder, "formant3.width=60");
    set(builder, "formant3.amp=0:1 0.35:0^0.6");
}

const char *const game_kind_names[] = {"coin",    "laser", "jump",     "explosion", "hit",
                                       "powerup", "blip",  "footstep", NULL};
static void (*const makers[])(EffectBuilder *builder) = {make_coin, make_laser,   make_jump, make_explosion,
                                                         make_hit,  make_powerup, make_blip, make_footstep};
_Static_assert(COUNT_OF(makers) + 1 == COUNT_OF(game_kind_names), "a maker for each name");

bool game_invent(int kind, uint64_t seed, Patch *patch, Error *error) {
    EffectBuilder builder = {patch, random_stream(seed, GAME_STREAM + (uint64_t)kind), patch_reset(patch, error),
                             error};
    makers[kind](&builder);
    if (builder.ok)
        patch_tidy(patch);
    return builder.ok;
}
