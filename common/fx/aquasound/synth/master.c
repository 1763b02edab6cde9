#include "fx/aquasound/synth/master.h"

#include "base/maths.h"
#include "base/memory.h"
#include "fx/aquasound/synth/master_kernel.h"

enum { GAINS_A_SECOND = 100, HELD_GAINS = 2 };
#define QUIET_LEVEL 0.05 // of the peak; compression lifts nothing more than it lifts this
#define DC_CORNER_HZ 4.0
#define END_SECONDS 0.001
#define SILENT_PEAK 1e-5

static float loudest_near(const float *peaks, size_t count, size_t at) {
    float loudest = 0;
    for (size_t i = at > HELD_GAINS ? at - HELD_GAINS : 0; i < at + HELD_GAINS && i < count; i++)
        loudest = fmaxf(loudest, peaks[i]);
    return loudest;
}

bool master_compress(Stretch stretch, double amount, Error *error) {
    if (amount == 0)
        return true;
    size_t step = (size_t)stretch.rate / GAINS_A_SECOND, count = (stretch.length + step - 1) / step;
    float *peaks = memory_zeroed(count, sizeof *peaks, error), top = SILENT_PEAK;
    if (!peaks)
        return false;
    for (size_t i = 0; i < count; i++) {
        size_t left = stretch.length - i * step;
        peaks[i] = DISPATCH(master_peak)(stretch.samples + i * step, left < step ? left : step, 0);
        top = fmaxf(top, peaks[i]);
    }
    for (size_t i = 0; i < count; i++) {
        double from = pow(hypot(loudest_near(peaks, count, i) / top, QUIET_LEVEL), -amount);
        double to = pow(hypot(loudest_near(peaks, count, i + 1) / top, QUIET_LEVEL), -amount);
        for (size_t n = 0; n < step && i * step + n < stretch.length; n++)
            stretch.samples[i * step + n] *= (float)lerp(from, to, smoothstep((double)n / (double)step));
    }
    free(peaks);
    return true;
}

// A one-pole high-pass filter, two samples at a step to halve the chain of dependent sums. Returns the output's sum.
static double block_dc(Stretch stretch) {
    const double floor_level = 1e-20; // keeps the state out of the slow subnormal range
    double gain = TAU * DC_CORNER_HZ / stretch.rate, keep = 1 - gain, drift = 0, sum = 0;
    float *at = stretch.samples;
    for (size_t pairs = stretch.length / 2; pairs > 0; pairs--, at += 2) {
        double first = at[0] + floor_level, second = at[1], next = keep * drift + gain * first;
        at[0] = (float)(first - drift);
        at[1] = (float)(second - next);
        sum += (first - drift) + (second - next);
        drift = keep * keep * drift + (keep * gain * first + gain * second);
    }
    if (stretch.length % 2)
        *at = 0;
    return sum;
}

static void fade_ends_to(Stretch stretch, float centre) {
    size_t end = (size_t)(END_SECONDS * stretch.rate), last = stretch.length - 1;
    for (size_t i = 0; i < end; i++) {
        float kept = (float)smoothstep((double)i / (double)end);
        stretch.samples[i] = centre + (stretch.samples[i] - centre) * kept;
        stretch.samples[last - i] = centre + (stretch.samples[last - i] - centre) * kept;
    }
}

void master_fade_ends(Stretch stretch) {
    fade_ends_to(stretch, 0);
}

void master_set_peak(Stretch stretch, float centre, double peak) {
    double highest = DISPATCH(master_peak)(stretch.samples, stretch.length, centre);
    DISPATCH(master_scale)(stretch.samples, stretch.length, centre,
                           highest > SILENT_PEAK ? (float)(pow(10, peak / 20) / highest) : 0);
}

void master_finish(Stretch stretch, double peak) {
    size_t end = (size_t)(END_SECONDS * stretch.rate), last = stretch.length - 1;
    double sum = block_dc(stretch), weight = (double)stretch.length;
    // The mean that is left is weighed by the fades, so that it is zero after them.
    for (size_t i = 0; i < end; i++) {
        double lost = 1 - smoothstep((double)i / (double)end);
        sum -= lost * (stretch.samples[i] + stretch.samples[last - i]);
        weight -= 2 * lost;
    }
    float mean = (float)(sum / weight);
    fade_ends_to(stretch, mean);
    master_set_peak(stretch, mean, peak);
}
