#include "audio/parts/tone.h"

#include "base/memory.h"

#include <string.h>

static const double HIGHEST_CORNER = 0.48; // of the rate
static const double OPENING_RATIO = 1.25;  // within this of the end of its range, a filter fades out
static const float LEAST_STATE = 1e-15f;   // what dies away reaches zero, and never the slow subnormal numbers

static const struct {
    double hertz, quality, decibels;
} horn_modes[] = {{780, 3, 9}, {1450, 4, 12}, {2350, 5, 11}, {3300, 6, 8}};

static const double WEIGHTING_BASS_HZ = 45, WEIGHTING_SHELF_HZ = 1500, WEIGHTING_SHELF_GAIN = 1.585;

static void tune(FilterChain *chain, int index, double corner, double damping, const double mix[3]) {
    double a1 = 1 / (1 + corner * (corner + damping));
    chain->sections[index].a1 = (float)a1;
    chain->sections[index].a2 = (float)(corner * a1);
    chain->sections[index].a3 = (float)(corner * corner * a1);
    chain->sections[index].in = (float)mix[0];
    chain->sections[index].band = (float)mix[1];
    chain->sections[index].low = (float)mix[2];
    chain->count = index + 1;
}

static double corner_of(const Block *block, double hertz) {
    return tan(fmin(hertz / block->rate, HIGHEST_CORNER) * TAU / 2);
}

// Simper's form of the trapezoidal filter.
static inline __attribute__((always_inline)) void run_sections(const FilterChain *chain, int count,
                                                               ChannelLanes (*kept)[2], ChannelLanes *samples) {
    ChannelLanes states[MOST_SECTIONS][2];
    memcpy(states, kept, sizeof states);
    for (int i = 0; i < BLOCK_LENGTH; i++) {
        ChannelLanes x = samples[i];
#pragma GCC unroll 4
        for (int s = 0; s < count; s++) {
            ChannelLanes ahead = x - states[s][1];
            ChannelLanes band = chain->sections[s].a1 * states[s][0] + chain->sections[s].a2 * ahead;
            ChannelLanes low = states[s][1] + chain->sections[s].a2 * states[s][0] + chain->sections[s].a3 * ahead;
            states[s][0] = band + band - states[s][0];
            states[s][1] = low + low - states[s][1];
            x = chain->sections[s].in * x + chain->sections[s].band * band + chain->sections[s].low * low;
        }
        samples[i] = x;
    }
    for (int s = 0; s < count; s++)
        for (int k = 0; k < 2; k++)
            for (int lane = 0; lane < CHANNELS_AT_ONCE; lane++)
                kept[s][k][lane] = fabsf(states[s][k][lane]) < LEAST_STATE ? 0 : states[s][k][lane];
}

// Filters the channels from `first` on into the lanes, and returns how many they are.
static int filter_lanes(FilterChain *chain, const Block *block, int first, ChannelLanes samples[BLOCK_LENGTH]) {
    int count = min_int(block->channels - first, CHANNELS_AT_ONCE);
    const float(*from)[BLOCK_LENGTH] = &block->samples[first];
    for (int i = 0; i < BLOCK_LENGTH; i++)
        samples[i] = (ChannelLanes){from[0][i], from[1][i], from[2][i], from[3][i]};
    ChannelLanes(*states)[2] = chain->states[first / CHANNELS_AT_ONCE];
    if (chain->count == 1)
        run_sections(chain, 1, states, samples);
    else if (chain->count == 2)
        run_sections(chain, 2, states, samples);
    else
        run_sections(chain, chain->count, states, samples);
    return count;
}

static void run(FilterChain *chain, Block *block, Glide wet) {
    for (int first = 0; first < block->channels; first += CHANNELS_AT_ONCE) {
        ChannelLanes filtered[BLOCK_LENGTH];
        int count = filter_lanes(chain, block, first, filtered);
        for (int lane = 0; lane < count; lane++)
            for (int i = 0; i < BLOCK_LENGTH; i++)
                block->samples[first + lane][i] +=
                    glide_at(wet, i) * (filtered[i][lane] - block->samples[first + lane][i]);
    }
}

static double wet_share(const Block *block, FilterPass pass, double hertz) {
    double room =
        pass == FILTER_HIGH_PASS ? hertz / OPEN_HIGH_PASS_HZ : fmin(OPEN_LOW_PASS_HZ, block->rate * 0.6) / hertz;
    return clamp((room - 1) / (OPENING_RATIO - 1), 0, 1);
}

void tone_filter(FilterChain *chain, Block *block, FilterPass pass, double hertz, int poles) {
    double was = chain->count > 0 ? chain->hertz : hertz;
    if (hertz != chain->hertz) {
        for (int i = 0; i < poles / 2; i++) {
            double damping = 2 * cos(TAU * (2 * i + 1) / (4 * poles));
            const double high[] = {1, -damping, -1}, low[] = {0, 0, 1};
            tune(chain, i, corner_of(block, hertz), damping, pass == FILTER_HIGH_PASS ? high : low);
        }
    }
    chain->hertz = hertz;
    run(chain, block, glide_between(wet_share(block, pass, was), wet_share(block, pass, hertz)));
}

void tone_high_pass(FilterChain *chain, Block *block) {
    tone_filter(chain, block, FILTER_HIGH_PASS, block->now.of[PART_HIGH_PASS], (int)block->now.of[PART_POLES]);
}

void tone_low_pass(FilterChain *chain, Block *block) {
    tone_filter(chain, block, FILTER_LOW_PASS, block->now.of[PART_LOW_PASS], (int)block->now.of[PART_POLES]);
}

void tone_horn(FilterChain *chain, Block *block) {
    bool is_tuned = chain->count > 0;
    for (int i = 0; !is_tuned && i < COUNT_OF(horn_modes); i++) {
        double damping = 1 / horn_modes[i].quality, gain = pow(10, horn_modes[i].decibels / 20);
        double level = i == 0 ? 0.4 : 1; // so that the whole is about as loud as before
        tune(chain, i, corner_of(block, horn_modes[i].hertz), damping / sqrt(gain),
             (double[]){level, level * damping / sqrt(gain) * (gain - 1), 0});
    }
    run(chain, block, block_glide(block, PART_HORN));
}

double tone_weighted_energy(FilterChain *chain, const Block *block) {
    if (chain->count == 0) {
        double gain = WEIGHTING_SHELF_GAIN, root = sqrt(gain);
        tune(chain, 0, corner_of(block, WEIGHTING_BASS_HZ), 2, (double[]){1, -2, -1});
        tune(chain, 1, corner_of(block, WEIGHTING_SHELF_HZ) * sqrt(root), M_SQRT2,
             (double[]){gain, M_SQRT2 * (1 - root) * root, 1 - gain});
    }
    double energy = 0;
    for (int first = 0; first < block->channels; first += CHANNELS_AT_ONCE) {
        ChannelLanes weighted[BLOCK_LENGTH], sums = {0};
        int count = filter_lanes(chain, block, first, weighted);
        for (int i = 0; i < BLOCK_LENGTH; i++)
            sums += weighted[i] * weighted[i];
        for (int lane = 0; lane < count; lane++)
            energy += sums[lane];
    }
    return energy;
}

// How far past the knee the peaks go.
static double overload(double drive) {
    return drive * (2 + 22 * drive * drive);
}

// Sound at this share of the peak keeps its level.
static double drive_makeup(double overload) {
    static const double USUAL_SHARE = 0.25;
    return sqrt(1 + USUAL_SHARE * overload * USUAL_SHARE * overload);
}

void tone_drive(float *peak, Block *block) {
    double was = overload(block->was.of[PART_DRIVE]), now = overload(block->now.of[PART_DRIVE]);
    Glide level = peak ? block_follow_peak(block, peak) : glide_between(1, 1);
    Glide push = glide_between(was / level.start, now / glide_at(level, BLOCK_LENGTH));
    Glide makeup = glide_between(drive_makeup(was), drive_makeup(now));
    for (int c = 0; c < block->channels; c++)
        for (int i = 0; i < BLOCK_LENGTH; i++) {
            float pushed = block->samples[c][i] * glide_at(push, i);
            block->samples[c][i] *= glide_at(makeup, i) / sqrtf(1 + pushed * pushed);
        }
}

void tone_ring(double *phase, Block *block) {
    Glide share = block_glide(block, PART_RING);
    for (int i = 0; i < BLOCK_LENGTH; i++) {
        *phase += block->now.of[PART_RING_HZ] / block->rate;
        float gain = (float)lerp(1, M_SQRT2 * cos(TAU * *phase), glide_at(share, i));
        for (int c = 0; c < block->channels; c++)
            block->samples[c][i] *= gain;
    }
    *phase -= floor(*phase);
}

void tone_narrow(Block *block) {
    Glide width = block_glide(block, PART_STEREO);
    for (int i = 0; block->channels == 2 && i < BLOCK_LENGTH; i++) {
        float middle = (block->samples[0][i] + block->samples[1][i]) / 2;
        float side = glide_at(width, i) * (block->samples[0][i] - block->samples[1][i]) / 2;
        block->samples[0][i] = middle + side;
        block->samples[1][i] = middle - side;
    }
}
