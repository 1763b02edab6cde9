#include "fx/attractor/draw/tone.h"

#include "base/maths.h"

// The log curve takes the middle lit pixel to MIDDLE_LEVEL and all but the densest few to below white.
static const double MIDDLE_LEVEL = 0.38, WHITE_SHARE = 0.997, LEAST_RANGE = 4, EQUALIZED_GAMMA = 1.5;

// Thin lines, which light less than this share of the picture, need a higher level to look as bright.
static const double THIN_SHARE = 0.12, THIN_LEVEL = 0.62;

// Pixels below this share of the mean weigh less, so that a haze, which grows with the points, does not set the tone.
static const double FAINT_SHARE = 0.15;

static double density_of(int bin) {
    int steps = 1 << TONE_BIN_BITS;
    return ldexp(1 + (double)(bin % steps) / steps, bin / steps + TONE_LEAST_EXPONENT);
}

static double quantile(const double *below, double share) {
    int bin = 1;
    while (bin < TONE_BINS - 1 && below[bin] < share * below[TONE_BINS - 1])
        bin++;
    return density_of(bin);
}

// Turns counts of pixels into the weight of those at or below each bin.
static void accumulate(double *bins) {
    double weight = 0, logs = 0;
    for (int bin = 1; bin < TONE_BINS; bin++) {
        double share = bins[bin] * sqrt(density_of(bin));
        weight += share;
        logs += share * log(density_of(bin));
    }
    double faint = FAINT_SHARE * exp(logs / fmax(weight, 1e-9));
    bins[0] = 0;
    for (int bin = 1; bin < TONE_BINS; bin++)
        bins[bin] = bins[bin - 1] + bins[bin] * fmin(density_of(bin) / faint, 1);
}

// The k for which log(1 + middle / k) / log(1 + white / k) is `level`.
static double knee_for(double middle, double white, double level) {
    double low = middle * 1e-2, high = white * 10;
    for (int i = 0; i < 30; i++) {
        double knee = sqrt(low * high);
        if (log1p(middle / knee) / log1p(white / knee) > level)
            low = knee;
        else
            high = knee;
    }
    return low;
}

void tone_fit(Tone *tone, const float *densities, size_t count, ToneKind kind, double gamma) {
    double below[TONE_BINS] = {0};
    for (size_t i = 0; i < count; i++)
        if (densities[i] > 0)
            below[tone_bin(densities[i])]++;
    accumulate(below);
    double middle = quantile(below, 0.5), white = fmax(quantile(below, WHITE_SHARE), LEAST_RANGE * middle);
    double knee = knee_for(
        middle, white, lerp(THIN_LEVEL, MIDDLE_LEVEL, smoothstep(below[TONE_BINS - 1] / (double)count / THIN_SHARE)));
    tone->typical = (float)middle;
    tone->levels[0] = 0;
    for (int bin = 1; bin < TONE_BINS; bin++) {
        double level = log1p(density_of(bin) / knee) / log1p(white / knee);
        if (kind == TONE_EQUALIZE) // a little of the log curve keeps the faintest parts in sight
            level = lerp(pow(below[bin] / fmax(below[TONE_BINS - 1], 1e-9), EQUALIZED_GAMMA), level, 0.15);
        tone->levels[bin] = (float)pow(fmin(level, 1), 1 / gamma);
    }
}
