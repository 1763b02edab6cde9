#include "unit.h"

#include "base/memory.h"
#include "base/random.h"
#include "fx/aquasound/patch/combine.h"
#include "fx/aquasound/patch/creatures.h"
#include "fx/aquasound/patch/emotion.h"
#include "fx/aquasound/patch/patch_text.h"
#include "fx/aquasound/synth/patch_sound.h"

#include <stdio.h>
#include <string.h>

enum { RATE = 48000 };
static Error error;
static Patch patch, other;
static Sound sound = {RATE, 1};

static void render(void) {
    sound.samples.size = 0;
    assert_true(patch_sound_render(&patch, &sound, &error));
}

PRINTF_LIKE(1) static void play(const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_true(patch_read(text, &patch, &error));
    render();
}

// The amplitude at `hz` over the second that starts at 0.5 s, by Goertzel's recurrence.
static double line(double hz) {
    double twice_cos = 2 * cos(TAU * hz / RATE), a = 0, b = 0;
    for (int i = 0; i < RATE; i++) {
        double next = sound_samples(&sound)[RATE / 2 + i] + twice_cos * a - b;
        b = a, a = next;
    }
    return 2 * sqrt(fabs(a * a + b * b - twice_cos * a * b)) / RATE;
}

static double decibels(double hz, double reference) {
    return 20 * log10(line(hz) / line(reference));
}

static double power(double from, double to) {
    double sum = 0;
    for (size_t i = (size_t)(from * RATE); i < (size_t)(to * RATE); i++)
        sum += pow(sound_samples(&sound)[i], 2);
    return sum / ((to - from) * RATE);
}

// The share of the power that is not on the lines first, first + step, ... last.
static double stray(int first, int step, int last) {
    double sum = 0;
    for (int hz = first; hz <= last; hz += step)
        sum += pow(line(hz), 2) / 2;
    return fabs(1 - sum / power(0.5, 1.5));
}

// sin^p is a sum of cosines with binomial weights, which are the heights of the lines.
TEST(skirts_give_binomial_spectra) {
    static const double expected[3][4] = {{-6.02}, {-3.52, -15.56}, {-1.94, -7.96, -18.84, -36.90}};
    for (int i = 0; i < 3; i++) {
        play("duration=2\npitch=100\n[formant1]\nfreq=900\nwidth=200\nskirt=%d", 2 * i);
        for (int n = 1; n <= 1 << i; n++) {
            assert_near(decibels(900 + 100 * n, 900), expected[i][n - 1], 0.05);
            assert_near(decibels(900 - 100 * n, 900), expected[i][n - 1], 0.05);
        }
        assert_near(stray(900 - (100 << i), 100, 900 + (100 << i)), 0, 1e-8);
    }
}

TEST(the_formant_stays_put_at_any_pitch) {
    static const int pitches[] = {50, 110, 220};
    for (int i = 0; i < COUNT_OF(pitches); i++) {
        play("duration=2\npitch=%d\n[formant1]\nfreq=2000\nwidth=500", pitches[i]);
        double moment = 0;
        for (int hz = pitches[i]; hz < 6000; hz += pitches[i])
            moment += hz * pow(line(hz), 2) / 2;
        assert_near(moment / power(0.5, 1.5), 2000, 0.5);
        assert_near(stray(pitches[i], pitches[i], 23999), 0, 1e-9);
    }
}

TEST(width_is_measured_at_minus_6_db) {
    static const int half_widths[] = {200, 260, 350};
    for (int i = 0; i < 3; i++) {
        play("duration=2\npitch=5\n[formant1]\nfreq=2000\nwidth=400\nskirt=%d", 2 * i);
        assert_near(decibels(2000 + half_widths[i], 2000), -6.02, 0.5);
    }
}

TEST(atonal_is_ring_modulation) {
    play("duration=2\npitch=100\n[formant1]\ntonal=no\nfreq=937");
    assert_near(decibels(837, 937), -6.02, 0.05);
    assert_near(decibels(1037, 937), -6.02, 0.05);
    assert_near(stray(837, 100, 1037), 0, 1e-8);
}

TEST(fm_lfo_clicks_and_noise_have_their_spectra) {
    play("duration=2\npitch=400\n[formant1]\nharmonic=5\nwidth=1\nfm=1");
    assert_near(decibels(2200, 2000), 20 * log10(j1(1) / j0(1)), 0.1);
    play("duration=2\npitch=1000\nlfo_freq=7\nlfo_weight=0.5\n[formant1]\nharmonic=1\namp_lfo=0.8");
    assert_near(line(1007) / line(1000), 0.2, 0.002);
    play("duration=2\npitch=1000\nclicks=20\n[formant1]\nharmonic=1");
    assert_true(power(0.5, 0.51) > 1000 * power(0.54, 0.55));
    play("duration=2\n[formant1]\nfreq=3000\nwidth=400\nnoise=1");
    assert_true(stray(150, 150, 6000) > 0.9);
    assert_true(line(3000) + line(3010) > 100 * (line(5000) + line(5010)));
}

TEST(nothing_folds_back) {
    // Harmonics of 7001 Hz at 28 and 35 kHz would fold to 19996 and 12995 Hz.
    play("duration=2\npitch=7001\n[formant1]\nfreq=20000\nwidth=18000\nskirt=7");
    assert_true(decibels(19996, 21003) < -90 && decibels(12995, 21003) < -90);
}

// Times each period where it rises through `level`.
static void track_pitch(const char *formant, float level) {
    play("duration=2\npitch=0:120 0.4:300^2 1:90\n[formant1]\n%s", formant);
    const float *x = sound_samples(&sound);
    double last = 0;
    int periods = 0;
    for (int i = RATE / 10; i < RATE * 19 / 10; i++) {
        if (!(x[i - 1] < level && x[i] >= level))
            continue;
        double now = (i - (double)(x[i] - level) / (x[i] - x[i - 1])) / RATE, t = (now + last) / 4;
        if (periods++)
            assert_near((now - last) * (t < 0.4 ? 120 + 180 * pow(t / 0.4, 2) : 300 - 350 * (t - 0.4)), 1, 0.01);
        last = now;
    }
    assert_true(periods > 300);
}

TEST(pitch_follows_its_envelope) {
    track_pitch("freq=500\nwidth=4000", 0.4f);
    track_pitch("harmonic=1\nwidth=80", 0);
    track_pitch("harmonic=1\nwidth=50", 0);
}

TEST(level_follows_its_envelope_and_water_rings_on) {
    play("duration=1\npitch=100\n[formant1]\namp=0:1 0.4:1 0.4:0.25 1:0.25");
    assert_near(power(0.6, 0.8) / power(0.1, 0.3), 1.0 / 16, 0.001);
    play("duration=0.1\nwater=1");
    assert_true(power(0.2, 0.5) > 1e-4 && power(0.2, 0.5) > 1000 * power(2.7, 3));
}

static void assert_clean(bool may_be_silent) {
    double peak = 0, sum = 0;
    const float *x = sound_samples(&sound);
    size_t length = sound_length(&sound);
    for (size_t i = 0; i < length; i++)
        peak = fmax(peak, fabsf(x[i])), sum += x[i];
    assert_near(sum / (double)length, 0, 1e-5);
    assert_true(x[0] == 0 && x[length - 1] == 0);
    if (peak > 0 || !may_be_silent)
        assert_near(20 * log10(peak), patch_number(&patch, VOICE, VOICE_PEAK), 0.001);
}

TEST(extreme_settings_stay_clean) {
    Random random = {1};
    for (int trial = 0; trial < 150; trial++) {
        assert_true(patch_reset(&patch, &error));
        patch.has[1] = patch.has[2] = true;
        for (int section = 0; section < 3; section++)
            for (int index = 0; index < patch_key_count(section); index++) {
                const PatchKey *key = patch_key(section, index);
                double values[] = {key->min, key->max, key->initial, key->initial};
                ContourPoint points[] = {{0, values[random_below(&random, 4)], 1},
                                         {0.5, values[random_below(&random, 4)], trial % 2 ? 100 : 0.01}};
                assert_true(
                    contour_set(&patch.controls[section][index], points, 1 + (key->kind == KEY_ENVELOPE), &error));
            }
        assert_true(patch_assign(&patch, trial % 3 ? "duration=0.05" : "duration=0.005", &error) &&
                    patch_assign(&patch, "repeat=2", &error) && patch_assign(&patch, "gap=0", &error) &&
                    patch_assign(&patch, "water=0", &error));
        render();
        assert_clean(true);
    }
}

TEST(every_offspring_sounds_and_reads_back) {
    for (int seed = 0; seed < 39; seed++) {
        Buffer text = {0};
        assert_true(creature_invent((uint64_t)seed, &patch, &error) && creature_load(seed % 13, &other, &error));
        assert_true(patch_combine(&patch, &other, seed % 2, seed % 3 * 0.4, (uint64_t)seed, &error));
        patch_mutate(&patch, seed % 5 / 4.0, (uint64_t)seed);
        assert_true(emotion_apply(&patch, seed % 6, seed % 4 / 1.5, &error));
        assert_true(patch_write(&patch, &text, &error) && patch_read((char *)text.data, &other, &error));
        assert_true(patch_equal(&patch, &other));
        buffer_free(&text);
        patch_put(&patch, VOICE, VOICE_DURATION, 0.2);
        patch_put(&patch, VOICE, VOICE_REPEAT, 1);
        render();
        assert_clean(false);
    }
}

TEST(emotions_move_as_the_manual_says) {
    static const struct {
        double semitones, length;
        int slope, level, roughness;
    } expected[] = {{4, 0.8, 1, 1, -1}, {-4, 1.45, -1, -1, 1}, {-2, 0.75, -1, 1, 1},
                    {7, 0.6, 1, 1, 1},  {2, 1.1, 1, 0, -1},    {-6, 1.8, -1, -1, -1}};
    for (int i = 0; i < COUNT_OF(expected); i++) {
        play("duration=1\npitch=200\njitter=0.01\namp=0:0 0.5:1 1:0\n[formant1]\nwidth=500");
        double level = power(0, 1);
        assert_true(emotion_apply(&patch, i, 1, &error));
        render();
        const Contour *voice = patch.controls[VOICE], *pitch = &voice[VOICE_PITCH];
        assert_near(12 * log2(contour_mean(pitch) / 200), expected[i].semitones, 0.4);
        assert_near((double)sound_length(&sound) / RATE, expected[i].length, 0.001);
        assert_true((contour_at(pitch, 1) - contour_at(pitch, 0)) * expected[i].slope > 0);
        if (expected[i].level)
            assert_true((power(0, expected[i].length - 0.001) - level) * expected[i].level > 0);
        else // it swells
            assert_true(power(0.55, 1.09) > 3 * power(0, 0.55));
        assert_true((contour_mean(&voice[VOICE_JITTER]) - 0.01) * expected[i].roughness > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skirts_give_binomial_spectra),
        cmocka_unit_test(the_formant_stays_put_at_any_pitch),
        cmocka_unit_test(width_is_measured_at_minus_6_db),
        cmocka_unit_test(atonal_is_ring_modulation),
        cmocka_unit_test(fm_lfo_clicks_and_noise_have_their_spectra),
        cmocka_unit_test(nothing_folds_back),
        cmocka_unit_test(pitch_follows_its_envelope),
        cmocka_unit_test(level_follows_its_envelope_and_water_rings_on),
        cmocka_unit_test(extreme_settings_stay_clean),
        cmocka_unit_test(every_offspring_sounds_and_reads_back),
        cmocka_unit_test(emotions_move_as_the_manual_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
