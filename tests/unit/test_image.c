#include "unit.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "base/random.h"
#include "image/blur.h"
#include "image/color/skins.h"
#include "image/color/yuv.h"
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

// Every layout, at widths that end inside a vector and with odd sides.
static YuvLayout layout_of(int round) {
    return (YuvLayout){(YuvChroma)(round % 4), round / 4 % 2, round / 8 % 2};
}

static size_t chroma_at(YuvLayout layout, Size size, int x, int y) {
    int across = layout.chroma <= YUV_422, down = layout.chroma == YUV_420;
    return (size_t)(y >> down) * (size_t)((size.width + across) >> across) + (size_t)(x >> across);
}

TEST(video_levels_decode_by_the_itu_formulas_at_every_cpu_level) {
    Random random = random_stream(2, 0);
    CpuLevel best = cpu_level;
    Frame frame = {0}, plain = {0};
    for (int round = 0; round < 112; round++) {
        YuvLayout layout = layout_of(round);
        Size size = {1 + round * 5 % 101, 1 + round % 7};
        size_t bytes = yuv_bytes(layout, size), area = (size_t)size_area(size), chroma = (bytes - area) / 2;
        uint8_t *planes = memory_array(bytes, 1, &error);
        for (size_t i = 0; i < bytes; i++)
            planes[i] = (uint8_t)random_bits(&random);
        assert_true(frame_shape(&frame, size.width, size.height, 3, &error) && frame_copy(&plain, &frame, &error));
        cpu_level = CPU_BASELINE;
        yuv_to_frame(planes, layout, &plain);
        cpu_level = best;
        yuv_to_frame(planes, layout, &frame);
        assert_memory_equal(frame.pixels, plain.pixels, frame_bytes(&frame));
        double kr = layout.bt709 ? 0.2126 : 0.299, kb = layout.bt709 ? 0.0722 : 0.114;
        double chroma_gain = layout.full_range ? 1 : 255 / 224.0;
        for (size_t i = 0; i < area; i++) {
            size_t at = area + chroma_at(layout, size, (int)i % size.width, (int)i / size.width);
            double luma = layout.full_range ? planes[i] : (planes[i] - 16) * 255 / 219.0;
            double r = luma + (chroma ? 2 * (1 - kr) * chroma_gain * (planes[at + chroma] - 128) : 0);
            double b = luma + (chroma ? 2 * (1 - kb) * chroma_gain * (planes[at] - 128) : 0);
            const double rgb[] = {r, (luma - kr * r - kb * b) / (1 - kr - kb), b};
            for (size_t c = 0; c < 3; c++)
                assert_near(frame.pixels[3 * i + c], fmin(fmax(rgb[c], 0), 255), 0.55);
        }
        free(planes);
    }
    frame_free(&frame);
    frame_free(&plain);
}

TEST(video_levels_encode_by_the_itu_formulas_at_every_cpu_level) {
    Random random = random_stream(3, 0);
    CpuLevel best = cpu_level;
    Frame frame = {0};
    for (int round = 0; round < 112; round++) {
        YuvLayout layout = layout_of(round);
        Size size = {1 + round * 5 % 101, 1 + round % 7};
        size_t bytes = yuv_bytes(layout, size), area = (size_t)size_area(size), chroma = (bytes - area) / 2;
        assert_true(frame_shape(&frame, size.width, size.height, 3, &error));
        for (size_t i = 0; i < frame_bytes(&frame); i++)
            frame.pixels[i] = (uint8_t)(round % 3 ? random_bits(&random) : random_bits(&random) % 2 * 255);
        uint8_t *planes = memory_array(bytes, 2, &error);
        cpu_level = CPU_BASELINE;
        yuv_from_frame(planes + bytes, layout, &frame);
        cpu_level = best;
        yuv_from_frame(planes, layout, &frame);
        assert_memory_equal(planes, planes + bytes, bytes);
        double kr = layout.bt709 ? 0.2126 : 0.299, kb = layout.bt709 ? 0.0722 : 0.114;
        double(*sums)[3] = memory_zeroed(area, sizeof *sums, &error); // of Cb, Cr and 1
        for (size_t i = 0; i < area; i++) {
            const uint8_t *p = frame.pixels + 3 * i;
            double luma = kr * p[0] + (1 - kr - kb) * p[1] + kb * p[2];
            assert_near(planes[i], layout.full_range ? luma : 16 + luma * 219 / 255, 0.53);
            double *sum = sums[chroma_at(layout, size, (int)i % size.width, (int)i / size.width)];
            sum[0] += (p[2] - luma) / (2 * (1 - kb));
            sum[1] += (p[0] - luma) / (2 * (1 - kr));
            sum[2]++;
        }
        for (size_t i = 0; i < 2 * chroma; i++) {
            double mean = sums[i % chroma][i / chroma] / sums[i % chroma][2];
            assert_near(planes[area + i], fmin(128 + mean * (layout.full_range ? 1 : 224 / 255.0), 255), 0.53);
        }
        free(sums);
        free(planes);
    }
    frame_free(&frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skins_follow_the_formula),
        cmocka_unit_test(random_skins_are_easy_to_tell_apart),
        cmocka_unit_test(oklab_has_the_published_values_and_round_trips),
        cmocka_unit_test(video_levels_decode_by_the_itu_formulas_at_every_cpu_level),
        cmocka_unit_test(video_levels_encode_by_the_itu_formulas_at_every_cpu_level),
        cmocka_unit_test(resampling_keeps_a_flat_colour_at_any_size),
        cmocka_unit_test(a_blurred_point_has_the_asked_variance_at_every_cpu_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
