#include "fx/aquasound/water.h"

#include "base/maths.h"
#include "base/memory.h"

// A feedback delay network: all-pass filters smear the input, and a Householder matrix mixes the damped paths.
enum { PATHS = 6, SMEARS = 4, DELAYS = PATHS + SMEARS, DAMPING_HZ = 3500 };
#define WET_GAIN 0.4
#define SMEAR_GAIN 0.6f
#define FLOOR_LEVEL 1e-18f // keeps the delays out of the slow subnormal range

static const double delay_seconds[DELAYS] = {0.0713, 0.1049, 0.1511, 0.1973, 0.2633,
                                             0.3371, 0.0031, 0.0073, 0.0127, 0.0211};

typedef struct {
    float *samples;
    int length, at;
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

static void delay_push(Delay *delay, float sample) {
    delay->samples[delay->at] = sample;
    delay->at = delay->at + 1 < delay->length ? delay->at + 1 : 0;
}

static float echo_of(Delay *delays, float damping, float sample) {
    for (Delay *smear = delays + PATHS; smear < delays + DELAYS; smear++) {
        float late = smear->samples[smear->at], stored = sample + SMEAR_GAIN * late;
        delay_push(smear, stored);
        sample = late - SMEAR_GAIN * stored;
    }
    float sum = 0;
    for (Delay *path = delays; path < delays + PATHS; path++) {
        path->damped += damping * (path->samples[path->at] * path->gain - path->damped);
        sum += path->damped;
    }
    for (int i = 0; i < PATHS; i++)
        delay_push(&delays[i], delays[i].damped - sum * (2.f / PATHS) + (i % 2 ? sample : -sample));
    return sum;
}

bool water_add(Stretch stretch, double amount, Error *error) {
    if (amount == 0)
        return true;
    Delay delays[DELAYS];
    int total = 0;
    for (int i = 0; i < DELAYS; i++) {
        delays[i] = (Delay){.length = (int)(delay_seconds[i] * stretch.rate),
                            .gain = (float)pow(1e-3, delay_seconds[i] / decay_seconds(amount))};
        total += delays[i].length;
    }
    float *memory = memory_zeroed((size_t)total, sizeof *memory, error);
    if (!memory)
        return false;
    for (int i = 0; i < DELAYS; i++)
        delays[i].samples = i ? delays[i - 1].samples + delays[i - 1].length : memory;
    float damping = (float)(1 - exp(-TAU * DAMPING_HZ / stretch.rate)), wet = (float)(WET_GAIN * amount);
    for (size_t i = 0; i < stretch.length; i++)
        stretch.samples[i] += wet * echo_of(delays, damping, stretch.samples[i] + FLOOR_LEVEL);
    free(memory);
    return true;
}
