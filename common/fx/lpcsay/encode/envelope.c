#include "fx/lpcsay/encode/envelope.h"

#include "base/maths.h"
#include "fx/lpcsay/chip/talkie.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

// From source times energy to the lattice's input.
#define SOURCE_SCALE (64.0 / K_ONE)
#define TALKIE_CHIRP_SCALE (TALKIE_SCALE / 256.0)
#define TALKIE_NOISE_SCALE ((double)TALKIE_SCALE / NOISE_LEVEL)

#define FIT_FLOOR 1e-4 // white noise added to a fit, which keeps it stable

static void make_excitation(const Chip *chip, int period, Excitation *out) {
    double talkie_scale = period ? TALKIE_CHIRP_SCALE : TALKIE_NOISE_SCALE;
    double scale = chip->is_talkie ? talkie_scale : SOURCE_SCALE;
    out->period = period ? period : NOISE_PERIOD;
    out->count = (out->period + 1) / 2;
    for (int h = 0; h < out->count; h++) {
        double cosine = cos(TAU * h / out->period), b0 = 0, b1 = 0;
        for (int i = min_int(period, CHIRP_SAMPLES) - 1; i >= 0; i--) {
            double next = chip->chirp[i] + 2 * cosine * b0 - b1;
            b1 = b0;
            b0 = next;
        }
        double power = period ? (b0 * b0 + b1 * b1 - 2 * cosine * b0 * b1) / period : NOISE_LEVEL * NOISE_LEVEL;
        out->power[h] = (float)(fmax(power, 1e-3) * scale * scale);
        out->cosine[h] = (float)cosine;
    }
}

const Excitation *envelope_excitation(const Chip *chip, int period) {
    static Excitation made[CHIP_COUNT][MAX_PERIOD + 1];
    static atomic_bool ready[CHIP_COUNT][MAX_PERIOD + 1];
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    ptrdiff_t which = chip - chip_models;
    if (!ready[which][period]) {
        pthread_mutex_lock(&lock);
        if (!ready[which][period])
            make_excitation(chip, period, &made[which][period]);
        ready[which][period] = true;
        pthread_mutex_unlock(&lock);
    }
    return &made[which][period];
}

static void step_up(AllPoleFilter *filter, int order, double k) {
    AllPoleFilter old = *filter;
    for (int i = 1; i <= order; i++)
        filter->a[i] += k * old.a[order - i];
}

AllPoleFilter envelope_filter(const Chip *chip, const LpcFrame *frame) {
    AllPoleFilter filter = {{1}};
    for (int i = 0; i < (chip->is_talkie ? ORDER : frame_order(frame)); i++)
        step_up(&filter, i + 1, (double)chip->k[i][frame->k[i]] / K_ONE);
    return filter;
}

// Goertzel's recurrence.
double envelope_gain(const AllPoleFilter *filter, double cosine) {
    double b0 = 0, b1 = 0;
    for (int i = ORDER; i >= 0; i--) {
        double next = filter->a[i] + 2 * cosine * b0 - b1;
        b1 = b0;
        b0 = next;
    }
    return 1 / fmax(b0 * b0 + b1 * b1 - 2 * cosine * b0 * b1, 1e-12);
}

static uint8_t nearest_k(const Chip *chip, int which, double k) {
    int best = 0;
    for (int i = 1; i < 1 << chip_k_bits[which]; i++)
        if (fabs(chip->k[which][i] - k * K_ONE) < fabs(chip->k[which][best] - k * K_ONE))
            best = i;
    return (uint8_t)best;
}

// Each stage takes the best coefficient for the filter so far as it was quantised, and so makes up for its errors.
void envelope_fit(const Chip *chip, const float *gains, const float *cosines, int count, LpcFrame *frame) {
    double r[ORDER + 1] = {0};
    for (int h = 0; h < count; h++) {
        double now = h ? gains[h] : gains[h] / 2, before = now * cosines[h];
        for (int lag = 0; lag <= ORDER; lag++) {
            double next = 2 * cosines[h] * now - before;
            r[lag] += now;
            before = now;
            now = next;
        }
    }
    r[0] = r[0] * (1 + FIT_FLOOR) + 1e-20;
    AllPoleFilter filter = {{1}};
    for (int order = 1; order <= frame_order(frame); order++) {
        double cross = 0, residual = 0;
        for (int i = 0; i < order; i++)
            for (int j = 0; j < order; j++) {
                cross += filter.a[i] * filter.a[j] * r[order > i + j ? order - i - j : i + j - order];
                residual += filter.a[i] * filter.a[j] * r[i > j ? i - j : j - i];
            }
        frame->k[order - 1] = nearest_k(chip, order - 1, -cross / residual);
        step_up(&filter, order, (double)chip->k[order - 1][frame->k[order - 1]] / K_ONE);
    }
}

// DC is left out, as it is not heard.
static double unit_power(const Chip *chip, const LpcFrame *frame) {
    const Excitation *source = envelope_excitation(chip, chip->period[frame->pitch]);
    AllPoleFilter filter = envelope_filter(chip, frame);
    double sum = 0;
    for (int h = 1; h < source->count; h++)
        sum += source->power[h] * envelope_gain(&filter, source->cosine[h]);
    return 2 * sum / source->period;
}

double envelope_power(const Chip *chip, const LpcFrame *frame) {
    return unit_power(chip, frame) * chip->energy[frame->energy] * chip->energy[frame->energy];
}

// The entry of a rising table, from `first` to `last`, that is nearest in ratio.
static uint8_t nearest_ratio(const int16_t *table, int first, int last, double value) {
    while (first < last && value * value >= table[first] * table[first + 1])
        first++;
    return (uint8_t)first;
}

void envelope_set_power(const Chip *chip, double power, LpcFrame *frame) {
    frame->energy = nearest_ratio(chip->energy, 1, ENERGY_LOUDEST, sqrt(power / unit_power(chip, frame)));
}

uint8_t envelope_pitch(const Chip *chip, double period) {
    return nearest_ratio(chip->period, 1, (1 << chip->pitch_bits) - 1, period);
}
