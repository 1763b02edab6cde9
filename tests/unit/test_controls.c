#include "unit.h"

#include "app/live/midi_bytes.h"
#include "app/live/osc.h"
#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Controls arriving, frame;

static int reset(void **state) {
    (void)state;
    memset(&arriving, 0, sizeof arriving);
    memset(&frame, 0, sizeof frame);
    return 0;
}

// A copy of just that size, so that a sanitizer sees any read beyond it.
static void read_packet(const void *bytes, size_t size) {
    uint8_t *copy = malloc(size + !size);
    memcpy(copy, bytes, size);
    osc_read_packet(&arriving, copy, size);
    free(copy);
}

static const char BUNDLE[] = "#bundle\0\0\0\0\0\0\0\0\1"
                             "\0\0\0\x18/a\0\0,bf\0\0\0\0\5hello\0\0\0\x3f\0\0\0"
                             "\0\0\0\x24#bundle\0\0\0\0\0\0\0\0\1"
                             "\0\0\0\x10/b\0\0,d\0\0\x3f\xd0\0\0\0\0\0\0";

TEST(a_bundle_sets_all_its_addresses_and_a_cut_one_only_the_whole) {
    for (size_t size = 0; size < sizeof BUNDLE; size++) {
        read_packet(BUNDLE, size);
        assert_near(controls_follow_address(&arriving, "/a"), size >= 44 ? 0.5 : 0, 0);
        assert_near(controls_follow_address(&arriving, "/b"), size == sizeof BUNDLE - 1 ? 0.25 : 0, 0);
    }
}

TEST(damaged_packets_and_bytes_leave_every_value_in_range) {
    Random random = random_stream(1, 0);
    MidiBytes wire = {0};
    for (int trial = 0; trial < 20000; trial++) {
        uint8_t bytes[sizeof BUNDLE - 1];
        memcpy(bytes, BUNDLE, sizeof bytes);
        for (int i = 0; i < 3; i++)
            bytes[(int)(random_unit(&random) * sizeof bytes)] = (uint8_t)(random_unit(&random) * 256);
        read_packet(bytes, sizeof bytes);
        midi_bytes_read(&wire, &arriving, bytes, sizeof bytes, 0);
    }
    assert_int_equal(arriving.note_count, CONTROLS_MOST_NOTES);
    for (int i = 0; i < arriving.address_count; i++)
        assert_near(arriving.addresses[i].value, 0.5, 0.5);
    for (int i = 0; i < CONTROLS_CHANGES; i++)
        assert_near(arriving.changes[i], 0.5, 0.5);
}

TEST(a_flood_of_addresses_leaves_those_that_are_followed_and_room_for_new_ones) {
    controls_set_address(&arriving, "/mine", 0.5);
    controls_take(&frame, &arriving, 0);
    controls_follow_address(&frame, "/mine");
    controls_take(&frame, &arriving, 0);
    for (int i = 0; i < 3 * CONTROLS_MOST_ADDRESSES; i++) {
        char address[32];
        snprintf(address, sizeof address, "/other/%d", i);
        controls_set_address(&arriving, address, 1);
    }
    controls_set_address(&arriving, "/new", 0.25);
    controls_take(&frame, &arriving, 0);
    assert_near(controls_follow_address(&frame, "/mine"), 0.5, 0);
    assert_near(controls_follow_address(&frame, "/new"), 0.25, 0);
}

TEST(a_note_that_comes_byte_by_byte_is_struck_once_and_falls_in_half_a_second) {
    MidiBytes wire = {0};
    for (const char *byte = "\x3c\x92\xfe\x3c\xf8\x7f"; *byte; byte++)
        midi_bytes_read(&wire, &arriving, (const uint8_t *)byte, 1, 10);
    controls_take(&frame, &arriving, 10.2);
    assert_int_equal(frame.note_count, 1);
    assert_int_equal(frame.notes[0].channel, 2);
    assert_int_equal(frame.notes[0].pitch, 60);
    assert_near(frame.note, 1, 0);
    controls_take(&frame, &arriving, 10.25);
    assert_int_equal(frame.note_count, 0);
    assert_near(frame.note, 0.25, 1e-6);
    controls_take(&frame, &arriving, 10.5);
    assert_near(frame.note, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_bundle_sets_all_its_addresses_and_a_cut_one_only_the_whole, reset),
        cmocka_unit_test_setup(damaged_packets_and_bytes_leave_every_value_in_range, reset),
        cmocka_unit_test_setup(a_flood_of_addresses_leaves_those_that_are_followed_and_room_for_new_ones, reset),
        cmocka_unit_test_setup(a_note_that_comes_byte_by_byte_is_struck_once_and_falls_in_half_a_second, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
