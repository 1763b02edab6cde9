#include "unit.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "base/random.h"
#include "image/blur.h"
#include "image/color/skins.h"
#include "image/draw.h"
#include "image/resample.h"

#include <string.h>

static Error error;

static Color random_color(Random *random) {
    return color_rgb((uint32_t)random_bits(random));
}

TEST(skins_follow_the_formula) {
    Random random = random_stream(1, 0);
    Frame in = {0}, out = {0};
    for (int round = 0; round < 100; round++) {
        Skin s = {random_color(&random), random_color(&random), random_color(&random), random_color(&random)};
        ColorMatrix matrix = color_matrix_skin(s);
        assert_true(frame_shape(&in, 1 + round, 1, 3 + round % 2, &error));
        for (size_t i = 0; i < frame_bytes(&in); i++)
            in.pixels[i] = (uint8_t)random_bits(&random);
        assert_true(frame_copy(&out, &in, &error) && color_matrix_apply(&matrix, &out, &error));
        for (int x = 0; x < in.width; x++) {
            Color p = frame_get(&in, x, 0), q = frame_get(&out, x, 0);
            double green =
                s.black.g +
                (p.r * (s.red.g - s.black.g) + p.g * (s.green.g - s.black.g) + p.b * (s.blue.g - s.black.g)) / 255.0;
            assert_near(q.g, clamp(green, 0, 255), 0.501);
            assert_int_equal(q.a, p.a);
        }
    }
    frame_free(&in);
    frame_free(&out);
}

TEST(random_skins_are_easy_to_tell_apart) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        Skin skin = skin_random(seed, NULL, seed % 2);
        Color colors[] = {skin.black, skin.red, skin.green, skin.blue};
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < i; j++)
                assert_true(oklab_distance_squared(color_to_oklab(colors[i]), color_to_oklab(colors[j])) > 0.15 * 0.15);
    }
}

// The values for red are those of CSS Color 4.
TEST(oklab_has_the_published_values_and_round_trips) {
    Oklab red = color_to_oklab(color_rgb(0xff0000));
    assert_near(red.l, 0.628, 0.001);
    assert_near(red.a, 0.225, 0.001);
    assert_near(red.b, 0.126, 0.001);
    Random random = random_stream(2, 0);
    for (int i = 0; i < 1000; i++) {
        Color color = random_color(&random), back = color_from_oklab(color_to_oklab(color));
        assert_memory_equal(&color, &back, sizeof color);
    }
}

TEST(resampling_keeps_a_flat_colour_at_any_size) {
    Random random = random_stream(3, 0);
    Frame from = {0}, to = {0};
    for (int round = 0; round < 200; round++) {
        Color color = random_color(&random);
        color.a = round % 2 ? 77 : 255;
        assert_true(
            frame_shape(&from, 1 + random_below(&random, 40), 1 + random_below(&random, 40), 3 + round % 2, &error));
        draw_fill(&from, (Rect){0, 0, 40, 40}, color);
        Size size = {1 + random_below(&random, 60), 1 + random_below(&random, 60)};
        assert_true(resample(&to, &from, size, round % 3 ? RESAMPLE_SHARP : RESAMPLE_AREA, &error));
        for (size_t i = 0; i < frame_bytes(&to); i += (size_t)to.channels)
            assert_memory_equal(to.pixels + i, &color, (size_t)to.channels);
    }
    frame_free(&from);
    frame_free(&to);
}

TEST(a_blurred_point_has_the_asked_variance_at_every_cpu_level) {
    enum { SIDE = 101, MIDDLE = 50 };
    static float plane[SIDE][SIDE], first[SIDE][SIDE];
    CpuLevel best = cpu_level;
    for (int step = 1; step < 20; step++) {
        double sigma = 0.6 * step, total = 0, variance = 0;
        for (cpu_level = CPU_BASELINE; cpu_level <= best; cpu_level++) {
            memset(plane, 0, sizeof plane);
            plane[MIDDLE][MIDDLE] = 1;
            assert_true(blur_plane(plane[0], SIDE, SIDE, sigma, &error));
            if (cpu_level == CPU_BASELINE)
                memcpy(first, plane, sizeof plane);
            assert_memory_equal(first, plane, sizeof plane);
        }
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                total += plane[y][x], variance += (double)plane[y][x] * (y - MIDDLE) * (y - MIDDLE);
        assert_near(total, 1, 1e-4);
        assert_near(sqrt(variance), sigma, 0.01);
    }
    cpu_level = best;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skins_follow_the_formula),
        cmocka_unit_test(random_skins_are_easy_to_tell_apart),
        cmocka_unit_test(oklab_has_the_published_values_and_round_trips),
        cmocka_unit_test(resampling_keeps_a_flat_colour_at_any_size),
        cmocka_unit_test(a_blurred_point_has_the_asked_variance_at_every_cpu_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
