#include "base/random.h"
#include "codec/midi/read.h"
#include "fx/particles/motion/collide.h"
#include "fx/particles/motion/noise.h"
#include "fx/particles/scenes/scene.h"
#include "image/color/ramp.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

TEST(the_camera_turns_as_documented) {
    Size size = {200, 100};
    Camera yaw = camera_make((double[]){90}, 1, 250, size, 1), pitch = camera_make((double[]){0, 90}, 2, 250, size, 1);
    Camera roll = camera_make((double[]){0, 0, 90}, 3, 250, size, 1);
    assert_near(camera_turn(&yaw, (Vector3){0, 0, -1}).x, 1, 1e-6);
    assert_near(camera_turn(&pitch, (Vector3){0, -1, 0}).z, -1, 1e-6);
    assert_near(camera_turn(&roll, (Vector3){1, 0, 0}).y, 1, 1e-6);
}

TEST(the_camera_scales_by_depth_and_hides_what_is_behind_it) {
    Camera camera = camera_make(NULL, 0, 250, (Size){200, 100}, 2);
    Projection far = camera_project(&camera, (Vector3){10, -20, 250});
    assert_near(far.x, 110, 1e-4);
    assert_near(far.y, 30, 1e-4);
    assert_true(camera_project(&camera, (Vector3){0, 0, -300}).scale == 0);
}

TEST(named_ramps_grow_lighter_and_lists_keep_their_ends) {
    Ramp ramp;
    for (const char *const *name = ramp_names; *name; name++) {
        assert_true(ramp_parse(&ramp, *name));
        for (int i = 16; i < RAMP_STEPS && strcmp(*name, "rainbow") != 0; i += 16)
            assert_true(color_to_oklab(ramp.colors[i]).l > color_to_oklab(ramp.colors[i - 16]).l);
    }
    assert_true(ramp_parse(&ramp, "Black, #fff"));
    assert_near(color_to_oklab(ramp_at(&ramp, 0.5f)).l, 0.5, 0.01);
    assert_int_equal(ramp_at(&ramp, 2).r, 255);
    assert_false(ramp_parse(&ramp, "red,"));
}

TEST(noise_is_smooth_bounded_and_centred) {
    Random random = {1};
    double sum = 0, squares = 0;
    for (int i = 0; i < 20000; i++) {
        double x = random_range(&random, -50, 50), y = random_range(&random, -50, 50),
               z = random_range(&random, -50, 50);
        double value = particles_noise(7, x, y, z);
        assert_near(value, 0, 1.04);
        assert_near(particles_noise(7, x + 0.01, y + 0.01, z + 0.01), value, 0.07);
        sum += value, squares += value * value;
    }
    assert_near(sum / 20000, 0, 0.01);
    assert_near(sqrt(squares / 20000), 0.27, 0.04);
}

TEST(a_bounce_mirrors_the_path_at_the_time_of_impact) {
    ParticleSettings settings = {.edges = EDGES_NONE, .bounce = 1, .obstacles = {1, {{0, 0, 5}}}};
    World world = {.scene = &scene_flow, .settings = &settings};
    // It meets the circle at -4, 3 half way through; the normal there is -0.8, 0.6.
    Particle p = {{-504, 3}, {1000, 0}};
    particles_travel(&world, &p, 1);
    assert_near(p.velocity.x, -280, 1e-3);
    assert_near(p.velocity.y, 960, 1e-3);
    assert_near(p.place.x, -144, 1e-3);
    assert_near(p.place.y, 483, 1e-3);
}

#define MIDI(division, size, events) "MThd\0\0\0\6\0\0\0\1" division "MTrk\0\0\0" size events
#define READ(song, text, error) midi_read(song, (const uint8_t *)(text), sizeof(text) - 1, error)

TEST(midi_times_follow_every_tempo_change) {
    // Two quarters at 120, a change to 60 and at once to 240, system-exclusive data, and a running status.
    MidiSong song;
    Error error;
    assert_true(READ(&song,
                     MIDI("\0\x60", "\x1e",
                          "\x81\x40\x90\x3c\x40"
                          "\0\xff\x51\3\x0f\x42\x40"
                          "\0\xff\x51\3\x03\xd0\x90"
                          "\0\xf0\1\xf7"
                          "\x60\x3e\x50"
                          "\x60\xff\x2f\0"),
                     &error));
    assert_int_equal(song.count, 2);
    assert_near(song.notes[0].seconds, 1, 1e-9);
    assert_near(song.notes[1].seconds, 1.25, 1e-9);
    assert_near(song.seconds, 1.5, 1e-9);
    free(song.notes);
}

TEST(midi_time_code_counts_frames) {
    MidiSong song;
    Error error;
    assert_true(READ(&song, MIDI("\xe7\x28", "\4", "\x64\x90\x3c\x40"), &error)); // 25 frames of 40 pulses
    assert_near(song.notes[0].seconds, 0.1, 1e-9);
    free(song.notes);
}

TEST(damaged_midi_is_refused_or_read_in_order) {
    static const char whole[] = MIDI("\0\x60", "\x12",
                                     "\0\xff\x51\3\x0f\x42\x40"
                                     "\x10\x90\x3c\x40"
                                     "\x60\x3e\x50"
                                     "\0\xff\x2f\0");
    Random random = {1};
    MidiSong song;
    Error error;
    for (size_t size = 0; size < sizeof whole - 1; size++)
        assert_false(midi_read(&song, (const uint8_t *)whole, size, &error));
    for (int round = 0; round < 20000; round++) {
        uint8_t bytes[sizeof whole - 1];
        memcpy(bytes, whole, sizeof bytes);
        for (int i = 0; i < 2; i++)
            bytes[random_below(&random, sizeof bytes)] = (uint8_t)random_bits(&random);
        if (midi_read(&song, bytes, sizeof bytes, &error))
            assert_true(song.notes[0].seconds >= 0 && song.notes[song.count - 1].seconds <= song.seconds);
        free(song.notes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_camera_turns_as_documented),
        cmocka_unit_test(the_camera_scales_by_depth_and_hides_what_is_behind_it),
        cmocka_unit_test(named_ramps_grow_lighter_and_lists_keep_their_ends),
        cmocka_unit_test(noise_is_smooth_bounded_and_centred),
        cmocka_unit_test(a_bounce_mirrors_the_path_at_the_time_of_impact),
        cmocka_unit_test(midi_times_follow_every_tempo_change),
        cmocka_unit_test(midi_time_code_counts_frames),
        cmocka_unit_test(damaged_midi_is_refused_or_read_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
