#include "fx/aquasound/game.h"

#include "base/memory.h"
#include "base/random.h"
#include "fx/aquasound/patch_text.h"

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
} Maker;

PRINTF_LIKE(2) static void set(Maker *maker, const char *format, ...) {
    char assignment[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(assignment, sizeof assignment, format, arguments);
    va_end(arguments);
    maker->ok = maker->ok && patch_assign(maker->patch, assignment, maker->error);
}

// Evenly on a logarithmic scale.
static double draw(Maker *maker, double low, double high) {
    return low * pow(high / low, random_unit(&maker->random));
}

static bool chance(Maker *maker, double probability) {
    return random_unit(&maker->random) < probability;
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
static void add_wave(Maker *maker, int first, int waves) {
    Wave wave = (Wave)random_below(&maker->random, waves);
    const Contour *pitch = &maker->patch->controls[VOICE][VOICE_PITCH];
    int most = maker->ok ? (int)(HIGHEST_HARMONIC_HZ / contour_mean(pitch)) : 0;
    for (int harmonic = 1, formant = first; harmonic <= most && formant <= PATCH_FORMANTS; harmonic++) {
        if (harmonic_amp(wave, harmonic) == 0)
            continue;
        set(maker, "formant%d.harmonic=%d", formant, harmonic);
        set(maker, "formant%d.amp=%g", formant, harmonic_amp(wave, harmonic));
        Contour *width = &maker->patch->controls[formant++][FORMANT_WIDTH];
        maker->ok = maker->ok && contour_set(width, pitch->points, pitch->count, maker->error);
    }
}

// A band of noise whose centre and width fall together.
static void add_noise(Maker *maker, int formant, double from, double to, double amp, double gone) {
    set(maker, "formant%d.noise=1", formant);
    set(maker, "formant%d.skirt=2", formant);
    set(maker, "formant%d.freq=0:%g 1:%g^0.4", formant, from, to);
    set(maker, "formant%d.width=0:%g 1:%g^0.4", formant, 1.5 * from, 1.5 * to);
    set(maker, "formant%d.amp=0:%g %g:0^0.6", formant, amp, gone);
}

// Two notes, the second higher and left to ring.
static void make_coin(Maker *maker) {
    static const int semitones[] = {4, 5, 5, 7, 7, 9, 12};
    double duration = draw(maker, 0.25, 0.55), first = draw(maker, 700, 1500);
    double step = draw(maker, 0.05, 0.095) / duration;
    double second = first * exp2(semitones[random_below(&maker->random, COUNT_OF(semitones))] / 12.0);
    set(maker, "duration=%g", duration);
    set(maker, "pitch=0:%g %g:%g %g:%g", first, step, first, step, second);
    set(maker, "amp=0:0.85 %g:0.75 %g:1 1:0^%g", step, step, draw(maker, 0.5, 0.8));
    add_wave(maker, 1, WAVES);
}

// A fall of two to four octaves that starts fast.
static void make_laser(Maker *maker) {
    double top = draw(maker, 1300, 3800), fall = draw(maker, 5, 14);
    set(maker, "duration=%g", draw(maker, 0.16, 0.42));
    set(maker, "pitch=0:%g 0.25:%g^0.8 0.6:%g^0.8 1:%g^0.9", top, top * pow(fall, -0.35), top * pow(fall, -0.7),
        top / fall);
    set(maker, "amp=0:1 %g:0.8 1:0^0.9", draw(maker, 0.25, 0.6));
    if (chance(maker, 0.35)) {
        set(maker, "pitch_lfo=%g", draw(maker, 0.03, 0.09));
        set(maker, "lfo_freq=%g", draw(maker, 30, 70));
    }
    add_wave(maker, 1, WAVE_TRIANGLE);
}

static void make_jump(Maker *maker) {
    double low = draw(maker, 170, 420), high = low * draw(maker, 1.9, 3.4);
    set(maker, "duration=%g", draw(maker, 0.16, 0.34));
    set(maker, "pitch=0:%g 1:%g^%g", low, high, draw(maker, 0.7, 1.7));
    set(maker, "amp=0:1 %g:0.85 1:0", draw(maker, 0.4, 0.7));
    add_wave(maker, 1, WAVES);
}

// A crack, a roar that darkens, a rumble and a thud.
static void make_explosion(Maker *maker) {
    double size = draw(maker, 0.6, 1.6), roar = draw(maker, 900, 2200) / size;
    set(maker, "duration=%g", size * draw(maker, 0.8, 1.2));
    set(maker, "pitch=0:%g 0.3:%g^0.5", 130 / sqrt(size), 42 / sqrt(size));
    set(maker, "amp=0:1 0.08:0.9 1:0^%g", draw(maker, 0.45, 0.8));
    set(maker, "compress=0.4");
    add_noise(maker, 1, roar, roar / 7, 3.5, 1);
    add_noise(maker, 2, 170 / size, 55, 2, 1);
    add_noise(maker, 3, 3 * roar, roar, 5, draw(maker, 0.15, 0.5));
    set(maker, "formant4.harmonic=1");
    set(maker, "formant4.width=40");
    set(maker, "formant4.amp=0:1.3 0.35:0^0.7");
    if (chance(maker, 0.5)) {
        set(maker, "lfo_freq=0:%g 1:7", draw(maker, 14, 35));
        set(maker, "formant1.amp_lfo=%g", draw(maker, 0.3, 0.7));
    }
}

// A smack of noise on a short falling note.
static void make_hit(Maker *maker) {
    double top = draw(maker, 260, 750), smack = draw(maker, 1200, 3600), gone = draw(maker, 0.35, 0.8);
    set(maker, "duration=%g", draw(maker, 0.09, 0.2));
    set(maker, "pitch=0:%g 1:%g^0.5", top, top / draw(maker, 3, 5));
    set(maker, "jitter=%g", draw(maker, 0.02, 0.15));
    set(maker, "amp=0:1 0.15:0.85 1:0^0.6");
    add_noise(maker, 1, smack, smack / 3, draw(maker, 1.5, 3.5), gone);
    add_wave(maker, 2, WAVES);
}

// A chord's notes, or a short sweep, played several times and higher each time.
static void make_powerup(Maker *maker) {
    double root = draw(maker, 260, 560), note = draw(maker, 0.035, 0.06);
    int runs = 3 + random_below(&maker->random, 3);
    double third = root * exp2((chance(maker, 0.7) ? 4 : 5) / 12.0), fifth = root * exp2(7 / 12.0);
    if (chance(maker, 0.6))
        set(maker, "pitch=0:%g 0.33:%g 0.33:%g 0.66:%g 0.66:%g", root, root, third, third, fifth);
    else
        set(maker, "pitch=0:%g 1:%g", root, root * draw(maker, 1.5, 2));
    set(maker, "duration=%g", 3 * note);
    set(maker, "repeat=%d", runs);
    set(maker, "gap=0");
    set(maker, "repeat_pitch=0:1 1:%g^1.3", draw(maker, 2, 3));
    set(maker, "repeat_amp=0:0.8 0.6:1 1:0.55");
    set(maker, "amp=0:1 0.7:0.9 1:0.25^2");
    add_wave(maker, 1, WAVES);
}

const char *const game_kind_names[] = {"coin", "laser", "jump", "explosion", "hit", "powerup", NULL};
static void (*const makers[])(Maker *maker) = {make_coin,      make_laser, make_jump,
                                               make_explosion, make_hit,   make_powerup};
_Static_assert(COUNT_OF(makers) + 1 == COUNT_OF(game_kind_names), "a maker for each name");

bool game_invent(int kind, uint64_t seed, Patch *patch, Error *error) {
    Maker maker = {patch, random_stream(seed, GAME_STREAM + (uint64_t)kind), patch_reset(patch, error), error};
    makers[kind](&maker);
    if (maker.ok)
        patch_tidy(patch);
    return maker.ok;
}
