#include "unit.h"

#include "audio/delay.h"
#include "audio/fft.h"
#include "audio/filter.h"
#include "base/random.h"

TEST(the_fft_is_the_discrete_fourier_transform) {
    static FftPlan plan;
    Random random = {1};
    for (int size = 2; size <= 512; size *= 2) {
        FftValue samples[512], values[512];
        fft_plan(&plan, size);
        for (int i = 0; i < size; i++)
            values[plan.reversed[i]] = samples[i] =
                (FftValue){(float)random_normal(&random), (float)random_normal(&random)};
        fft_transform(&plan, values);
        for (int bin = 0; bin < size; bin++) {
            double real = 0, imaginary = 0;
            for (int i = 0; i < size; i++) {
                double c = cos(TAU * i * bin / size), s = sin(TAU * i * bin / size);
                real += samples[i].real * c + samples[i].imaginary * s;
                imaginary += samples[i].imaginary * c - samples[i].real * s;
            }
            assert_float_equal(values[bin].real, real, 1e-4);
            assert_float_equal(values[bin].imaginary, imaginary, 1e-4);
        }
    }
}

// The power of a second-order Butterworth low-pass is 1 / (1 + (f / corner)^4), in frequencies warped by the tangent.
TEST(both_kinds_of_filter_have_butterworths_response) {
    enum { RATE = 48000, CORNER = 1000 };
    for (int hertz = 125; hertz <= 8000; hertz *= 2) {
        Biquad low = biquad_make(FILTER_LOW_PASS, CORNER, RATE), high = biquad_make(FILTER_HIGH_PASS, CORNER, RATE);
        MovingFilter moving = {0};
        double power = 0;
        for (int i = 0; i < 2 * RATE; i++) {
            double x = sin(TAU * hertz * i / RATE), y = biquad_step(&low, x);
            FilterOutputs outputs = moving_filter_step(&moving, moving_filter_corner(CORNER, RATE), x);
            assert_float_equal(outputs.low, y, 1e-6);
            assert_float_equal(outputs.high, biquad_step(&high, x), 1e-6);
            power += i >= RATE ? 2 * y * y / RATE : 0;
        }
        assert_float_equal(power, 1 / (1 + pow(tan(M_PI * hertz / RATE) / tan(M_PI * CORNER / RATE), 4)), 1e-6);
    }
}

TEST(a_delay_reads_between_its_samples) {
    float ring[16] = {0};
    DelayLine line = {ring, 16};
    for (int i = 0; i <= 40; i++)
        delay_push(&line, (float)(i * i));
    assert_float_equal(delay_oldest(&line), 25 * 25, 0);
    assert_float_equal(delay_read(&line, 9.25), 30.75 * 30.75, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_fft_is_the_discrete_fourier_transform),
                                       cmocka_unit_test(both_kinds_of_filter_have_butterworths_response),
                                       cmocka_unit_test(a_delay_reads_between_its_samples)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
