// Files as clips: any frame and any span of sound, in any order.
#include "unit.h"

#include "base/random.h"
#include "media/file_clip.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { FRAMES = 100, RATE = 48000 };

static Error error;

static void make_file(const char *path, const char *options) {
    char command[512];
    snprintf(command, sizeof command,
             "ffmpeg -v error -nostdin -y -f lavfi -i testsrc2=s=64x48:d=4 -f lavfi -i aevalsrc=t/4:s=%d:d=4 %s %s",
             RATE, options, path);
    assert_int_equal(system(command), 0);
}

static void check_sound(Clip *clip, int index) {
    SoundFormat format;
    assert_true(clip_open_sound(clip, SOUND_FOR_OUTPUT, &format, &error));
    Sound sound = {format.rate, format.channels};
    SoundSpan span = {SOUND_FOR_OUTPUT, ticks_of_index(index, (Ratio){25, 1}), 100};
    assert_true(clip_read_sound(clip, span, &sound, &error));
    assert_float_equal(4 * sound_samples(&sound)[0], index / 25.0, 0.002);
    sound_free(&sound);
}

static void check_file(const char *extension, const char *options, bool has_sound) {
    static const FileOptions reading = {.unstated_seconds = 0.04};
    char path[64];
    snprintf(path, sizeof path, "%s/bendkit-clip-%d.%s", P_tmpdir, getpid(), extension);
    make_file(path, options);
    Clip *clip = file_clip(path, &reading, &error);
    Frame frames[FRAMES] = {0}, got = {0};
    for (int i = 0; i < FRAMES; i++)
        assert_true(clip_get_frame(clip, i, &frames[i], &error));
    Random random = {1};
    for (int round = 0; round < 25; round++) {
        int index = round % 8 == 7 ? FRAMES - 1 : random_below(&random, FRAMES);
        if (round == 12)
            clip_rest(clip);
        if (!clip_get_frame(clip, index, &got, &error))
            fail_msg("%s", error.text);
        assert_int_equal(got.info.time, ticks_of_index(index, (Ratio){25, 1}));
        assert_memory_equal(got.pixels, frames[index].pixels, frame_bytes(&got));
        if (has_sound)
            check_sound(clip, index);
    }
    for (int i = 0; i < FRAMES; i++)
        frame_free(&frames[i]);
    frame_free(&got);
    clip_release(clip);
    unlink(path);
}

TEST(a_video_with_an_index_seeks_again_and_again) {
    check_file("mov", "-g 12 -c:a pcm_s16le", true);
    check_file("mkv", "-g 12 -c:a flac", true);
}

TEST(other_files_are_read_again) {
    check_file("avi", "-c:a pcm_s16le", true);
    check_file("y4m", "-an", false);
    check_file("gif", "-an", false);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_video_with_an_index_seeks_again_and_again),
                                       cmocka_unit_test(other_files_are_read_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
