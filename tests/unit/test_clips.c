// The engine's clips, with no files and no command line.
#include "memory_clip.h"

#include "base/random.h"
#include "engine/blend.h"
#include "engine/cache.h"
#include "engine/join.h"
#include "engine/rate.h"
#include "engine/side.h"
#include "engine/still.h"
#include "engine/trim.h"

static float first_sample(Clip *clip, int index) {
    Sound sound = {SAMPLE_RATE, 1};
    read_frame_sound(clip, index, 0, &sound);
    float sample = sound_samples(&sound)[0];
    sound_free(&sound);
    return sample;
}

TEST(an_hour_of_television_frames_adds_up_exactly) {
    Ratio rate = {30000, 1001};
    Ticks each = ticks_of_index(1, rate);
    assert_int_equal(ticks_of_index(108000, rate), 108000 * each);
    assert_int_equal(30000 * each, 1001 * TICKS_PER_SECOND);
    assert_int_equal(ticks_in_units(5 * each, 48000), 8008);
}

TEST(a_shared_frame_is_copied_before_it_is_changed) {
    Frame one = {0}, other = {0};
    assert_true(frame_shape(&one, 4, 4, 3, &error));
    for (size_t i = 0; i < frame_bytes(&one); i++)
        one.pixels[i] = (uint8_t)i;
    frame_ref(&other, &one);
    assert_ptr_equal(other.pixels, one.pixels);
    assert_true(frame_crop(&other, (Rect){1, 2, 2, 2}, &error));
    assert_memory_equal(other.pixels, ((uint8_t[]){27, 28, 29, 30, 31, 32, 39, 40, 41, 42, 43, 44}), 12);
    other.pixels[0] = 200;
    for (size_t i = 0; i < frame_bytes(&one); i++)
        assert_int_equal(one.pixels[i], i);
    frame_free(&one);
    frame_free(&other);
}

TEST(a_trim_keeps_picture_and_sound_together) {
    Clip *source = counting_clip(50, 0);
    Ticks origin;
    Clip *clip = trim_start_clip(source, ticks_from_seconds(1.25), 0, &origin, &error);
    clip = trim_end_clip(clip, ticks_from_seconds(0.8), 0, 0, &error);
    assert_int_equal(origin, ticks_from_seconds(1.25));
    assert_int_equal(count_of(clip), 9);
    assert_int_equal(((MemoryClip *)source)->farthest, 20);
    assert_int_equal(level_of(clip, 8), 20);
    assert_int_equal(level_of(clip, 0), 12);
    assert_float_equal(seconds_of(clip, 1), 0.05, 1e-9);
    assert_float_equal(first_sample(clip, 1), 1.3, 1e-5);
    FrameInfo last;
    assert_true(clip_info(clip, 8, &last, &error));
    assert_int_equal(last.time + last.duration, ticks_from_seconds(0.8));
    assert_int_equal(last.input_time, ticks_from_seconds(2));
    clip_release(clip);
}

TEST(a_trim_past_the_end_is_empty_and_says_where_that_is) {
    Ticks origin;
    Clip *clip = trim_start_clip(counting_clip(5, 0), ticks_from_seconds(9), 0, &origin, &error);
    assert_int_equal(count_of(clip), 0);
    assert_int_equal(origin, ticks_from_seconds(0.5));
    clip_release(clip);
}

TEST(a_join_gives_each_parts_frames_and_sound_in_any_order) {
    Clip *clip = join_clip((Clip *[]){counting_clip(3, 10), counting_clip(1, 50), counting_clip(4, 100)}, 3, &error);
    static const int levels[] = {10, 11, 12, 50, 100, 101, 102, 103};
    static const float samples[] = {10, 10.1f, 10.2f, 50, 100, 100.1f, 100.2f, 100.3f};
    Random random = {1};
    for (int round = 0; round < 60; round++) {
        int index = random_below(&random, 8);
        assert_int_equal(level_of(clip, index), levels[index]);
        assert_float_equal(seconds_of(clip, index), index / 10.0, 1e-7);
        assert_float_equal(first_sample(clip, index), samples[index], 1e-4);
    }
    assert_int_equal(count_of(clip), 8);

    Sound sound = {SAMPLE_RATE, 1};
    assert_true(clip_read_sound(clip, (SoundSpan){SOUND_FOR_OUTPUT, ticks_from_seconds(0.25), 1600}, &sound, &error));
    assert_int_equal(sound_length(&sound), 1600);
    assert_float_equal(sound_samples(&sound)[399], 10.3 - 1.0 / SAMPLE_RATE, 1e-4);
    assert_float_equal(sound_samples(&sound)[400], 50, 1e-4);
    assert_float_equal(sound_samples(&sound)[1200], 100, 1e-4);
    sound_free(&sound);
    clip_release(clip);
}

TEST(resampling_keeps_the_length_and_retiming_the_frames) {
    for (int fps = 1; fps <= 60; fps += 7) {
        Clip *source = counting_clip(40, 0);
        Clip *clip = resample_clip(source, (Ratio){fps, 1}, &error);
        for (int i = 0; i < 4 * fps; i++)
            assert_int_equal(level_of(clip, i), (int)ceil((i + 0.5) * FRAME_RATE / fps - 1e-4) - 1);
        assert_int_equal(((MemoryClip *)source)->made, min_int(4 * fps, 40));
        assert_int_equal(count_of(clip), 4 * fps);
        assert_int_equal(level_of(clip, 0), (int)ceil(0.5 * FRAME_RATE / fps - 1e-4) - 1);
        clip_release(clip);
    }
    Clip *clip = retime_clip(counting_clip(40, 0), (Ratio){4, 1}, 0, &error);
    assert_int_equal(count_of(clip), 40);
    assert_float_equal(seconds_of(clip, 39), 9.75, 1e-7);
    clip_release(clip);
}

TEST(a_still_is_made_once) {
    Clip *source = counting_clip(1, 7);
    Clip *clip = still_clip(source, (Ratio){FRAME_RATE, 1}, false, &error);
    for (int i = 0; i < 1000; i += 111)
        assert_int_equal(level_of(clip, i), 7);
    assert_int_equal(((MemoryClip *)source)->made, 1);
    assert_float_equal(seconds_of(clip, 999), 99.9, 1e-5);
    clip_release(clip);
}

TEST(a_cache_is_bounded_in_bytes) {
    Clip *source = memory_clip(100, 0, (Size){100, 100});
    Clip *clip = cache_clip(source, 5.5 * 100 * 100 * 4, &error);
    for (int i = 0; i < 20; i++)
        level_of(clip, i);
    for (int i = 15; i < 20; i++)
        assert_int_equal(level_of(clip, i), i);
    assert_int_equal(((MemoryClip *)source)->made, 20);
    level_of(clip, 14);
    assert_int_equal(((MemoryClip *)source)->made, 21);
    clip_release(clip);
}

TEST(a_blend_mixes_two_clips_and_holds_the_shorter) {
    const char *span = "0.2,";
    BlendRule rule = {TOP_IS_LAYER, BLEND_NORMAL,
                      .options.values = {.mix = MIX_UNUSED, .place = {{NAN, NAN}, NAN, NAN}}};
    rule.options.values.mix.opacity = 0.25;
    rule.options.values.mix.during = (TextList){1, &span};
    Clip *base = counting_clip(10, 0), *short_one = counting_clip(4, 200);
    Clip *clip = blend_clip(base, side_clip(clip_ref(base), short_one, 0, &error), NULL, &rule, &error);
    assert_int_equal(level_of(clip, 1), 1);
    assert_int_equal(((MemoryClip *)short_one)->made, 0);
    assert_int_equal(level_of(clip, 7), 7 + (203 - 7) / 4);
    assert_int_equal(level_of(clip, 2), 2 + 200 / 4);
    assert_float_equal(first_sample(clip, 5), 0.5, 1e-6);
    assert_int_equal(count_of(clip), 10);
    clip_release(clip);
}

// Compositing and Blending Level 1, section 10.
static double w3c_blend(BlendMode mode, double base, double top) {
    double by_mode[] = {[BLEND_NORMAL] = top,
                        [BLEND_ADD] = fmin(base + top, 1),
                        [BLEND_SCREEN] = base + top - base * top,
                        [BLEND_MULTIPLY] = base * top,
                        [BLEND_OVERLAY] = base <= 0.5 ? 2 * base * top : 1 - 2 * (1 - base) * (1 - top),
                        [BLEND_DIFFERENCE] = fabs(base - top),
                        [BLEND_LIGHTEN] = fmax(base, top),
                        [BLEND_DARKEN] = fmin(base, top)};
    return by_mode[mode];
}

static void fill_at_random(Frame *frame, int channels, Random *random) {
    assert_true(frame_shape(frame, 37, 9, channels, &error));
    for (size_t i = 0; i < frame_bytes(frame); i++)
        frame->pixels[i] = (uint8_t)clamp_int(random_below(random, 300) - 22, 0, 255);
}

TEST(the_blend_modes_are_the_w3cs) {
    Random random = {2};
    for (int round = 0; round < 64; round++) {
        BlendMode mode = (BlendMode)(round % 8);
        Frame base = {0}, top = {0}, result = {0};
        fill_at_random(&base, 3 + round / 8 % 2, &random);
        fill_at_random(&top, 3 + round / 16 % 2, &random);
        double amount = round < 32 ? 1 : random_unit(&random);
        frame_ref(&result, &base);
        assert_true(blend_over(&result, &top, mode, (BlendShare){amount}, &error));
        for (int i = 0; i < 37 * 9; i++) {
            Color under = frame_get(&base, i % 37, i / 37), over = frame_get(&top, i % 37, i / 37);
            Color got = frame_get(&result, i % 37, i / 37);
            double ab = under.a / 255.0, as = amount * over.a / 255.0, cb = under.g / 255.0, cs = over.g / 255.0;
            double alpha = as + ab * (1 - as);
            double color = as * ((1 - ab) * cs + ab * w3c_blend(mode, cb, cs)) + (1 - as) * ab * cb;
            assert_float_equal(got.a, 255 * alpha, 0.51);
            if (alpha > 0)
                assert_float_equal(got.g, 255 * color / alpha, 0.51);
        }
        frame_free(&base);
        frame_free(&top);
        frame_free(&result);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_television_frames_adds_up_exactly),
        cmocka_unit_test(a_shared_frame_is_copied_before_it_is_changed),
        cmocka_unit_test(a_trim_keeps_picture_and_sound_together),
        cmocka_unit_test(a_trim_past_the_end_is_empty_and_says_where_that_is),
        cmocka_unit_test(a_join_gives_each_parts_frames_and_sound_in_any_order),
        cmocka_unit_test(resampling_keeps_the_length_and_retiming_the_frames),
        cmocka_unit_test(a_still_is_made_once),
        cmocka_unit_test(a_cache_is_bounded_in_bytes),
        cmocka_unit_test(a_blend_mixes_two_clips_and_holds_the_shorter),
        cmocka_unit_test(the_blend_modes_are_the_w3cs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
