#include "fx/aquasound/synth/water.h"

#include "audio/delay.h"
#include "audio/filter.h"
#include "base/memory.h"

// A feedback delay network: all-pass filters smear the input, and a Householder matrix mixes the damped paths.
enum { PATHS = 6, SMEARS = 4, DELAYS = PATHS + SMEARS, DAMPING_HZ = 3500 };
enum { NEAREST_CORNER_HZ = 24000, FARTHEST_CORNER_HZ = 900 };
#define WET_GAIN 0.4
#define SMEAR_GAIN 0.6f
#define FLOOR_LEVEL 1e-18f // keeps the delays out of the slow subnormal range

static const double delay_seconds[DELAYS] = {0.0713, 0.1049, 0.1511, 0.1973, 0.2633,
                                             0.3371, 0.0031, 0.0073, 0.0127, 0.0211};

typedef struct {
    DelayLine line;
    float gain, damped;
} Delay;

// The time to fall by 60 dB.
static double decay_seconds(double amount) {
    return 0.4 + 3.6 * amount;
}

// The echo starts well under the sound, so it is gone before its whole decay.
double water_tail_seconds(double amount) {
    return amount > 0 ? 0.75 * decay_seconds(amount) : 0;
}

static float smeared(Delay *delays, float sample) {
    for (Delay *smear = delays + PATHS; smear < delays + DELAYS; smear++)
        sample = delay_all_pass(&smear->line, SMEAR_GAIN, sample);
    return sample;
}

static float echo_of(Delay *delays, float damping, float sample) {
    sample = smeared(delays, sample);
    float sum = 0;
    for (Delay *path = delays; path < delays + PATHS; path++)
        sum += one_pole_step(&path->damped, damping, delay_oldest(&path->line) * path->gain);
    for (int i = 0; i < PATHS; i++)
        delay_push(&delays[i].line, delays[i].damped - sum * (2.f / PATHS) + (i % 2 ? sample : -sample));
    return sum;
}

// The first delay's samples are the one block to free.
static bool open_delays(Delay delays[DELAYS], int rate, double amount, Error *error) {
    int total = 0;
    for (int i = 0; i < DELAYS; i++) {
        delays[i] = (Delay){.line.length = (int)(delay_seconds[i] * rate),
                            .gain = (float)pow(1e-3, delay_seconds[i] / decay_seconds(amount))};
        total += delays[i].line.length;
    }
    delays[0].line.samples = memory_zeroed((size_t)total, sizeof(float), error);
    for (int i = 1; delays[0].line.samples && i < DELAYS; i++)
        delays[i].line.samples = delays[i - 1].line.samples + delays[i - 1].line.length;
    return delays[0].line.samples != NULL;
}

bool water_add_from_afar(Stretch stretch, double amount, double distance, Error *error) {
    Delay delays[DELAYS];
    if (amount == 0)
        return true;
    if (!open_delays(delays, stretch.rate, amount, error))
        return false;
    float damping = one_pole_corner(DAMPING_HZ, stretch.rate), wet = (float)(WET_GAIN * amount);
    float direct = (float)water_direct_share(distance);
    for (float *sample = stretch.samples; sample < stretch.samples + stretch.length; sample++)
        *sample = direct * *sample + wet * echo_of(delays, damping, *sample + FLOOR_LEVEL);
    free(delays[0].line.samples);
    return true;
}

bool water_add(Stretch stretch, double amount, Error *error) {
    return water_add_from_afar(stretch, amount, 0, error);
}

bool water_smear(Stretch stretch, Error *error) {
    Delay delays[DELAYS];
    if (!open_delays(delays, stretch.rate, 0, error))
        return false;
    for (size_t i = 0; i < stretch.length; i++)
        stretch.samples[i] = smeared(delays, stretch.samples[i] + FLOOR_LEVEL);
    free(delays[0].line.samples);
    return true;
}

double water_at_distance(double amount, double distance) {
    return lerp(amount, 1, 0.7 * distance);
}

double water_direct_share(double distance) {
    return 1 - 0.7 * distance;
}

// Two one-pole low-pass filters.
void water_dull(Stretch stretch, double distance) {
    double corner = NEAREST_CORNER_HZ * pow((double)FARTHEST_CORNER_HZ / NEAREST_CORNER_HZ, distance);
    float pull = one_pole_corner(corner, stretch.rate), first = 0, second = 0;
    for (size_t i = 0; distance > 0 && i < stretch.length; i++)
        stretch.samples[i] =
            one_pole_step(&second, pull, one_pole_step(&first, pull, stretch.samples[i] + FLOOR_LEVEL));
}
