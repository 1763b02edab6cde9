#include "unit.h"

#include "base/random.h"
#include "fx/lpcsay/chip/playback.h"
#include "fx/lpcsay/chip/speech.h"
#include "fx/lpcsay/chip/stream.h"
#include "fx/lpcsay/encode/envelope.h"
#include "fx/lpcsay/formats/table.h"
#include "fx/lpcsay/text/script.h"

#include <stdlib.h>
#include <zlib.h>

static Error error;

static int sum(const int16_t *values, int count) {
    int total = 0;
    while (count-- > 0)
        total += values[count];
    return total;
}

TEST(tables_have_the_known_sums) {
    static const int sums[2][13] = {{416, 3956, -7196, 5245, -582, 1419, 320, 1221, 811, 612, 201, 406, 986},
                                    {285, 2648, -1786, 3492, -7, 379, -8, 927, 588, 723, 259, 234, -21}};
    for (int c = 0; c < 2; c++) {
        assert_int_equal(sum(chip_models[c].energy, 16), sums[c][0]);
        assert_int_equal(sum(chip_models[c].period, 64), sums[c][1]);
        for (int i = 0; i < ORDER; i++)
            assert_int_equal(sum(chip_models[c].k[i], 32), sums[c][2 + i]);
        assert_int_equal(sum(chip_models[c].chirp, CHIRP_SAMPLES), sums[c][12]);
    }
}

TEST(both_chips_give_the_samples_that_mame_does) {
    static const char *const streams[] = {
        "\x49\x29\xC6\xC3\xC3\xE2\x74\x2D\x00\xC3\x59\x16\xD3\x15\xCD\xF0\x74\x0C\x0F",
        "\xA9\x14\xE3\xE1\x61\x71\x7A\x0B\x60\x38\xCB\x32\x5D\xD1\x0C\x4F\xC7\xF0"};
    for (int c = 0; c < 2; c++) {
        Speech speech = {.chip = &chip_models[c]};
        Sound sound = {.channels = 1};
        size_t used;
        int8_t samples[1175];
        assert_true(stream_read((const uint8_t *)streams[c], 19 - c, &used, &speech, &error) &&
                    playback_speech(&speech, &sound, &error));
        assert_int_equal(sound_length(&sound), sizeof samples);
        for (size_t i = 0; i < sizeof samples; i++)
            samples[i] = (int8_t)(sound_samples(&sound)[i] * 128);
        assert_int_equal(crc32(0, (const uint8_t *)samples, sizeof samples), c ? 0x2C876EF3 : 0x71D946E4);
        sound_free(&sound);
        free(speech.frames);
    }
}

static Speech random_speech(int seed) {
    Random random = random_stream(1, seed);
    Speech speech = {.chip = &chip_models[seed % CHIP_COUNT]};
    for (int n = 0; n < 30; n++) {
        LpcFrame frame = {random_below(&random, 15), !random_below(&random, 4),
                          random_below(&random, 3) ? random_below(&random, 1 << speech.chip->pitch_bits) : 0};
        for (int i = 0; i < ORDER; i++)
            frame.k[i] = random_below(&random, 1 << chip_k_bits[i]);
        assert_true(speech_append(&speech, frame, &error));
    }
    assert_true(speech_end(&speech, &error));
    return speech;
}

TEST(any_stream_survives_the_table) {
    for (int seed = 0; seed < 100; seed++) {
        Speech speech = random_speech(seed), read = {.chip = speech.chip}, tabled = {.chip = chip_models};
        Buffer bytes = {0}, text = {0}, again = {0};
        size_t used;
        assert_true(stream_write(&speech, &(int){0}, &bytes, &error) &&
                    stream_read(bytes.data, bytes.size, &used, &read, &error));
        assert_true(table_write_head(read.chip, &text, &error) && table_write_rows(&read, &text, &error));
        assert_true(table_read((char *)text.data, false, &tabled, &error) &&
                    stream_write(&tabled, &(int){0}, &again, &error));
        assert_int_equal(again.size, bytes.size);
        assert_memory_equal(again.data, bytes.data, bytes.size);
        free(speech.frames), free(read.frames), free(tabled.frames);
        buffer_free(&bytes), buffer_free(&text), buffer_free(&again);
    }
}

static int overflows(const Speech *speech) {
    ChipState chip = chip_start(speech->chip);
    int8_t samples[FRAME_SAMPLES];
    int count = 0;
    for (int n = 0; n < speech->count; n++) {
        playback_frame(speech->chip, &chip, &speech->frames[n], samples);
        count += chip.overflow_at >= 0;
    }
    return count;
}

TEST(packing_ends_every_overflow) {
    int before = 0;
    for (int seed = 0; seed < 60; seed++) {
        Speech speech = random_speech(seed);
        before += overflows(&speech);
        speech_unpack(&speech);
        assert_true(speech_pack(&speech, &error));
        assert_int_equal(overflows(&speech), 0);
        free(speech.frames);
    }
    assert_true(before > 100);
}

TEST(the_predicted_power_is_what_the_chip_gives) {
    for (int i = 0; i < 4; i++) {
        const Chip *chip = &chip_models[i % 2];
        LpcFrame frame = {.energy = 9, .pitch = i / 2 * 25, .k = {20, 12, 7, 8, 7, 8, 6, 4, 3, 4}};
        ChipState playing = chip_start(chip);
        int8_t samples[FRAME_SAMPLES];
        double total = 0, squares = 0, count = 100 * FRAME_SAMPLES;
        for (int n = -2; n < 100; n++) {
            playback_frame(chip, &playing, &frame, samples);
            for (int j = 0; n >= 0 && j < FRAME_SAMPLES; j++)
                total += 16 * samples[j], squares += 256 * samples[j] * samples[j];
        }
        assert_near(10 * log10((squares / count - pow(total / count, 2)) / envelope_power(chip, &frame)), 0, 1);
    }
}

// The checksum is of an independent player's samples, which equalled the library's own on a simulated Uno.
TEST(talkie_gives_the_samples_of_the_library) {
    static const char stream[] = "\x49\x29\xC6\xC3\xC3\xE2\x74\x2D\x00\xC3\x59\x16\xD3\x15\xCD\xF0\x74\x0C\x0F";
    Speech speech = {.chip = &chip_models[CHIP_TALKIE]};
    Sound sound = {.channels = 1};
    size_t used;
    int8_t samples[6 * FRAME_SAMPLES];
    assert_true(stream_read((const uint8_t *)stream, 19, &used, &speech, &error) &&
                playback_speech(&speech, &sound, &error));
    assert_int_equal(sound_length(&sound), sizeof samples);
    for (size_t i = 0; i < sizeof samples; i++)
        samples[i] = (int8_t)(sound_samples(&sound)[i] * 128);
    assert_int_equal(crc32(0, (const uint8_t *)samples, sizeof samples), 0xB351A2EC);
    sound_free(&sound);
    free(speech.frames);
}

TEST(any_text_becomes_ascii) {
    static const char *const parts[] = {"1", "20", "1999", "0", "-",  "–", "$",  "€",   ".", ",",
                                        ":", "/",  " ",    "'", "\"", "A", "pm", "May", "k", "Ω",
                                        "°", "µ",  "x",    "s", "th", "²", "\n", "USD", "½"};
    for (int seed = 0; seed < 3000; seed++) {
        Random random = random_stream(2, seed);
        Buffer text = {0}, script = {0};
        for (int i = 0; i < 9; i++)
            assert_true(buffer_printf(&text, &error, "%s", parts[random_below(&random, sizeof parts / sizeof *parts)]));
        assert_true(script_from_text((char *)text.data, 1, false, &script, &error));
        for (size_t i = 0; i < script.size; i++)
            assert_true(script.data[i] < 128 && (script.data[i] < '0' || script.data[i] > '9'));
        buffer_free(&text);
        buffer_free(&script);
    }
}

TEST(text_becomes_plain_sentences) {
    static const char *const cases[][2] = {
        {"“Café” isn’t naïve", "\"Cafe\" isn't naive\n"},
        {"£3.50 or €1 or £2.05", "three pounds fifty pence or one euro or two pounds five pence\n"},
        {"wait—go 3–5 😀", "wait, go three to five\n"},
        {"Ask Dr. Smith today. Now!\r\nR&D", "Ask Dr. Smith today.\nNow!\nR and D\n"},
    };
    for (int i = 0; i < 4; i++) {
        Buffer script = {0};
        assert_true(script_from_text(cases[i][0], 1, false, &script, &error));
        assert_string_equal((const char *)script.data, cases[i][1]);
        buffer_free(&script);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_have_the_known_sums),
        cmocka_unit_test(both_chips_give_the_samples_that_mame_does),
        cmocka_unit_test(any_stream_survives_the_table),
        cmocka_unit_test(packing_ends_every_overflow),
        cmocka_unit_test(the_predicted_power_is_what_the_chip_gives),
        cmocka_unit_test(talkie_gives_the_samples_of_the_library),
        cmocka_unit_test(any_text_becomes_ascii),
        cmocka_unit_test(text_becomes_plain_sentences),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
